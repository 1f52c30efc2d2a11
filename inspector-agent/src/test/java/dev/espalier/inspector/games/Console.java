package dev.espalier.inspector.games;

import com.badlogic.gdx.graphics.g2d.Batch;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** The shell of a game that knows nothing of Espalier. It runs each line of its input between two frames, and answers. */
final class Console {
    /** One world of the game. */
    interface Screen {
        void frame();

        /** Replaces all entities: a hero with 40 hp, and a goblin with 5 hp that follows the hero. */
        void populate();

        /** Destroys the entity that has this health, and makes one with 99 hp, which may reuse its id. */
        void replace(int hp);

        /** Adds entities with 1 hp. */
        void spawn(int count);

        /** Each living thing as the game sees it, sorted, such as {@code 5>40 40}. */
        String census();

        /** A fact that only this engine has. */
        String fact(String name);

        /** The engine's own world. */
        Object world();
    }

    /** The game's listeners add to it, and so throw when it does. */
    static final List<String> HEARD = new ArrayList<>() {
        private static final long serialVersionUID = 1;

        @Override
        public boolean add(String news) {
            if (--newsUntilShock == 0) {
                throw new IllegalStateException("shocking news");
            }
            return super.add(news);
        }
    };

    private static int newsUntilShock = -1;
    private static Runnable whileDrawing;
    static boolean poisoned;
    private static boolean stumbling;
    static int moves;
    static int renders;

    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Thread input = new Thread(this::read);
    private final Supplier<Screen> screens;
    private Screen screen;
    private Screen earlier;
    private WeakReference<Object> dropped;
    private boolean inMenu = Boolean.getBoolean("menu");
    private int answers;

    Console(Supplier<Screen> screens) {
        this.screens = screens;
        screen = screens.get();
        screen.populate();
        input.start();
    }

    private void read() {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(lines::add);
    }

    /** Runs a frame, and says whether the game goes on. */
    boolean frame() {
        if (!inMenu) {
            screen.frame();
        }
        String line = lines.poll();
        if (line != null) {
            String[] words = line.split(" ", -1);
            String answer = run(words[0], words[words.length - 1]);
            System.out.println("answer " + ++answers + ": " + answer + ";");
        }
        return input.isAlive();
    }

    private String run(String command, String argument) {
        switch (command) {
            case "census" -> {
                return screen.census();
            }
            case "fact" -> {
                return screen.fact(argument);
            }
            case "moves", "renders" -> {
                return Integer.toString(command.equals("moves") ? moves : renders);
            }
            case "heard" -> {
                String heard = String.join(", ", HEARD);
                HEARD.clear();
                return heard;
            }
            case "threads" -> {
                return Thread.getAllStackTraces().keySet().stream()
                        .map(Thread::getName)
                        .filter(name -> name.matches("(?i).*(espalier|http|timeout|delayscheduler).*"))
                        .toList()
                        .toString();
            }
            case "collected" -> {
                System.gc();
                return Boolean.toString(dropped.refersTo(null));
            }
            case "poison" -> poisoned = argument.equals("on");
            case "shock" ->
                whileDrawing = () -> {
                    newsUntilShock = 2;
                    screen.spawn(3);
                };
            case "stumble" -> stumbling = true;
            case "populate" -> screen.populate();
            case "replace" -> screen.replace(Integer.parseInt(argument));
            case "spawn" -> screen.spawn(Integer.parseInt(argument));
            case "menu", "play" -> inMenu = command.equals("menu");
            case "next" -> {
                earlier = screen;
                screen = screens.get();
                screen.spawn(1);
            }
            case "back" -> {
                dropped = new WeakReference<>(screen.world());
                screen = earlier;
            }
            case "drop" -> {
                dropped = new WeakReference<>(screen.world());
                screen = screens.get();
                screen.populate();
            }
            default -> throw new IllegalArgumentException(command);
        }
        return "done";
    }

    /** A batch that, like a real one, refuses to begin twice. */
    static Batch newBatch() {
        boolean[] drawing = {false};
        return (Batch) Proxy.newProxyInstance(
                Batch.class.getClassLoader(), new Class<?>[] {Batch.class}, (batch, method, arguments) -> {
                    if (method.getName().equals("isDrawing")) {
                        return drawing[0];
                    }
                    if (drawing[0] == method.getName().equals("begin")) {
                        throw new IllegalStateException(method.getName() + " out of turn");
                    }
                    drawing[0] = !drawing[0];
                    return null;
                });
    }

    static void draw(int hp) {
        Runnable once = whileDrawing;
        whileDrawing = null;
        if (once != null) {
            once.run();
        }
        if (hp == 404 || stumbling) {
            stumbling = false;
            throw new IllegalArgumentException("no picture for that");
        }
    }

    /** Whether the agent's hook is on the stack of the caller, which is a system's {@code checkProcessing}. */
    static boolean isHooked() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith("espalier.agent.")));
    }
}
