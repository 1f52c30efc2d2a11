package dev.espalier.inspector.games;

import com.artemis.BaseSystem;
import com.artemis.WorldConfiguration;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.gdx.math.Vector2;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.EntityUpdateContext;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.WorldCfgKt;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import kotlin.Unit;
import kotlin.jvm.functions.Function2;

/**
 * A game with a world of each engine, whose system {@code Tamper} writes in the way that a line of input names, such as
 * {@code ashley hurt 7}. Comments mark the lines that the debugger must find.
 */
@SuppressWarnings("SameNameButDifferent") // Each engine's system has the same name.
public final class WritesGame {
    public static final int ENTITIES = 1500;

    static int score;

    private static final Queue<String> LINES = new ConcurrentLinkedQueue<>();
    private static final Vector2 SHARED = new Vector2();
    private static int answers;

    /** Its fields are inherited, so that stores name another class than the one that declares them. */
    public abstract static class Living extends com.artemis.Component {
        public int hp = 10;
    }

    public static final class Vitals extends Living
            implements com.badlogic.ashley.core.Component, com.github.quillraven.fleks.Component<Vitals> {
        static final ComponentType<Vitals> TYPE = new ComponentType<>() {};

        public int number;
        public double mana;
        public long armour;
        public Vector2 place = new Vector2();
        public int[] runes = {0};

        @Override
        public ComponentType<Vitals> type() {
            return TYPE;
        }
    }

    /** It is first loaded while a field is watched. */
    private static final class Latecomer {
        static void hurt(Vitals vitals) {
            vitals.hp = -9; // late
        }
    }

    private abstract static class Level {
        @SuppressWarnings("UnusedVariable") // Only the debugger reads it.
        float speed;

        abstract void frame();

        abstract void spawn(Vitals vitals);

        abstract Vitals get(int number);

        abstract void replace(int number, Vitals vitals);

        abstract void remove(int number);

        final void tamper(String engine) {
            String line = LINES.peek();
            if (line != null && line.startsWith(engine)) {
                String[] words = LINES.remove().split(" ", -1);
                int calls = 0;
                if (words[1].equals("probe")) {
                    calls = callsToTheSocket(get(0));
                } else {
                    write(words[1], Integer.parseInt(words[2]));
                }
                System.out.println("answer " + ++answers + ": " + calls + ";");
            }
        }

        private void write(String how, int number) {
            Vitals vitals = how.equals("spawn") ? null : get(number);
            switch (how) {
                case "hurt" -> vitals.hp = -3; // hurt
                case "heal" -> vitals.hp = 10;
                case "charge" -> vitals.mana += 0.5; // charge
                case "blip" -> {
                    vitals.hp = -4; // blip
                    vitals.hp = 10;
                }
                case "share" -> vitals.place = SHARED;
                case "nudge" -> SHARED.add(1, 0); // nudge
                case "rune" -> vitals.runes[0]++;
                case "late" -> Latecomer.hurt(vitals);
                case "reflect" -> reflect(vitals);
                case "replace" -> replace(number, newVitals(number, -5));
                case "refill" -> {
                    replace(number, newVitals(number, -5));
                    get(number).hp = 10;
                }
                case "remove" -> remove(number);
                case "spawn" -> spawn(newVitals(number, 10));
                case "score" -> score++; // score
                default -> speed++; // speed
            }
        }

        /** Listens in place of the agent, to tell whether a store is still rewritten. */
        private static int callsToTheSocket(Vitals vitals) {
            List<Object> owners = new ArrayList<>();
            try {
                Class<?> socket =
                        Class.forName(WritesGame.class.getPackageName() + ".EspalierSocket$WritesGame$Vitals$armour");
                socket.getField("many").set(null, true);
                socket.getField("listener").set(null, (Consumer<Object>) owners::add);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            vitals.armour++;
            return owners.size();
        }

        private static void reflect(Vitals vitals) {
            try {
                Living.class.getField("hp").setInt(vitals, -6);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static Vitals newVitals(int number, int hp) {
        Vitals vitals = new Vitals();
        vitals.number = number;
        vitals.hp = hp;
        return vitals;
    }

    private static final class OnEspalier extends Level {
        private record Update() {}

        private final World world = new World();
        private final List<Entity> entities = new ArrayList<>();

        OnEspalier() {
            world.systems().add("Tamper", Update.class, update -> tamper("espalier"));
        }

        @Override
        void frame() {
            world.dispatch(new Update());
            world.tick();
        }

        @Override
        void spawn(Vitals vitals) {
            entities.add(world.create(vitals));
        }

        @Override
        Vitals get(int number) {
            return world.get(entities.get(number), Vitals.class);
        }

        @Override
        void replace(int number, Vitals vitals) {
            world.put(entities.get(number), vitals); // replace
        }

        @Override
        void remove(int number) {
            world.remove(entities.get(number), Vitals.class); // remove
        }
    }

    private static final class OnAshley extends Level {
        private final Engine engine = new Engine();

        private final class Tamper extends EntitySystem {
            final Level level = OnAshley.this;

            @Override
            public void update(float seconds) {
                level.tamper("ashley");
            }
        }

        OnAshley() {
            engine.addSystem(new Tamper());
        }

        @Override
        void frame() {
            engine.update(1);
        }

        @Override
        void spawn(Vitals vitals) {
            engine.addEntity(new com.badlogic.ashley.core.Entity().add(vitals));
        }

        @Override
        Vitals get(int number) {
            return engine.getEntities().get(number).getComponent(Vitals.class);
        }

        @Override
        void replace(int number, Vitals vitals) {
            engine.getEntities().get(number).add(vitals); // replace
        }

        @Override
        void remove(int number) {
            engine.getEntities().get(number).remove(Vitals.class); // remove
        }
    }

    private static final class OnArtemis extends Level {
        private final com.artemis.World world = new com.artemis.World(new WorldConfiguration().setSystem(new Tamper()));

        private final class Tamper extends BaseSystem {
            @Override
            protected void processSystem() {
                tamper("artemis");
            }
        }

        @Override
        void frame() {
            world.process();
        }

        @Override
        void spawn(Vitals vitals) {
            world.edit(world.create()).add(vitals);
        }

        @Override
        Vitals get(int number) {
            return world.getMapper(Vitals.class).get(number);
        }

        @Override
        void replace(int number, Vitals vitals) {
            world.edit(number).add(vitals); // replace
        }

        @Override
        void remove(int number) {
            world.getMapper(Vitals.class).remove(number); // remove
        }
    }

    private static final class OnFleks extends Level {
        private final com.github.quillraven.fleks.World world =
                WorldCfgKt.configureWorld(8, configuration -> Unit.INSTANCE);
        private final List<com.github.quillraven.fleks.Entity> entities = new ArrayList<>();

        private final class Tamper extends IntervalSystem {
            Tamper() {
                super(EachFrame.INSTANCE, true, world);
            }

            @Override
            public void onTick() {
                tamper("fleks");
            }
        }

        OnFleks() {
            world.add(new Tamper());
        }

        @Override
        void frame() {
            world.update(1);
        }

        @Override
        void spawn(Vitals vitals) {
            entities.add(world.entity((context, entity) -> {
                context.plusAssign(entity, List.of(vitals));
                return Unit.INSTANCE;
            }));
        }

        @Override
        Vitals get(int number) {
            return (Vitals)
                    world.getComponentService().wildcardHolder(Vitals.TYPE).get(entities.get(number));
        }

        @Override
        void replace(int number, Vitals vitals) {
            Function2<EntityUpdateContext, com.github.quillraven.fleks.Entity, Unit> change = (context, entity) -> {
                context.plusAssign(entity, List.of(vitals));
                return Unit.INSTANCE;
            };
            world.getEntityService().configure(entities.get(number), change); // replace
        }

        @Override
        void remove(int number) {
            world.minusAssign(entities.get(number)); // remove
        }
    }

    private WritesGame() {}

    public static void main(String[] args) {
        List<Level> levels = List.of(new OnEspalier(), new OnAshley(), new OnArtemis(), new OnFleks());
        levels.forEach(level -> IntStream.range(0, ENTITIES).forEach(number -> level.spawn(newVitals(number, 10))));
        Thread input = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(LINES::add));
        input.start();
        while (input.isAlive()) {
            levels.forEach(Level::frame);
            LockSupport.parkNanos(1_000_000);
        }
    }
}
