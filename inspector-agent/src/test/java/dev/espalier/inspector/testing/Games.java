package dev.espalier.inspector.testing;

import dev.espalier.ecs.World;
import dev.espalier.inspector.Inspector;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Main classes for a {@link GameProcess}. Each runs until its input closes, and then prints the hero's health. */
public final class Games {
    private Games() {}

    /** Knows nothing of the inspector. */
    public static final class Plain {
        private Plain() {}

        public static void main(String[] args) throws InterruptedException {
            play(Arena.create());
        }

        static void play(World... worlds) throws InterruptedException {
            Thread input = new Thread(Plain::readToTheEnd);
            input.start();
            System.out.println("playing");
            while (input.isAlive()) {
                List.of(worlds).forEach(Arena::frame);
                input.join(5);
            }
            World world = worlds[0];
            System.out.println("hp=" + world.get(world.hierarchy().find(Calls.HERO), Arena.Health.class).hp);
        }

        private static void readToTheEnd() {
            try {
                System.in.readAllBytes();
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Has no world at all. */
    public static final class NoEngine {
        private NoEngine() {}

        public static void main(String[] args) throws IOException {
            System.out.println("playing");
            System.in.readAllBytes();
        }
    }

    /** Attaches one of its two worlds. */
    public static final class Attached {
        private Attached() {}

        public static void main(String[] args) throws InterruptedException {
            World world = Arena.create();
            Inspector.attach(world, RunningGame.PATIENT.name("chosen"));
            Plain.play(world, Arena.create());
        }
    }

    /** Runs the named main class from a class path of its own. */
    public static final class Launcher {
        private Launcher() {}

        public static void main(String[] args) throws IOException, ReflectiveOperationException {
            List<URL> path = new ArrayList<>();
            for (String entry : args[0].split(File.pathSeparator, -1)) {
                path.add(Path.of(entry).toUri().toURL());
            }
            try (URLClassLoader loader =
                    new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                loader.loadClass(args[1]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            }
        }
    }
}
