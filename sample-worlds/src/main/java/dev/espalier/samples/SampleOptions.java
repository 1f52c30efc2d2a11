package dev.espalier.samples;

import dev.espalier.ecs.archive.Launch;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command line of a sample. */
record SampleOptions(
        String name,
        boolean headless,
        int entities,
        @Nullable Path scene,
        boolean agent,
        boolean bug) {
    static final String USAGE =
            "Usage: espalier sample dungeon|swarm|showcase [--headless] [--entities N] [--scene FILE] [--no-agent] [--bug]";

    private static final List<String> NAMES = List.of("dungeon", "swarm", "showcase");
    private static final int DEFAULT_ENTITIES = 10_000;

    /** Throws {@link IllegalArgumentException} with what is wrong. */
    static SampleOptions parse(List<String> args) {
        Deque<String> rest = new ArrayDeque<>(args);
        String name = null;
        Integer entities = null;
        Path scene = Launch.scene().orElse(null);
        boolean headless = false;
        boolean agent = true;
        boolean bug = false;
        while (!rest.isEmpty()) {
            String arg = rest.remove();
            int equals = arg.indexOf('=');
            if (arg.startsWith("--entities=") || arg.startsWith("--scene=")) {
                rest.push(arg.substring(equals + 1));
                arg = arg.substring(0, equals);
            }
            switch (arg) {
                case "--headless" -> headless = true;
                case "--bug" -> bug = true;
                case "--no-agent" -> agent = false;
                case "--entities" -> entities = count(valueOf(arg, rest));
                case "--scene" -> scene = Path.of(valueOf(arg, rest));
                default -> {
                    if (name != null || arg.startsWith("-")) {
                        throw new IllegalArgumentException("Unknown argument: " + arg);
                    }
                    name = arg;
                }
            }
        }
        if (name == null || !NAMES.contains(name)) {
            throw new IllegalArgumentException((name == null ? "Name a sample" : "No sample is named \"" + name + "\"")
                    + "; there are " + String.join(", ", NAMES));
        }
        if (entities != null && !name.equals("swarm")) {
            throw new IllegalArgumentException(
                    "--entities is for the swarm; the " + name + " has a fixed set of entities");
        }
        if (bug && !name.equals("dungeon")) {
            throw new IllegalArgumentException("--bug is for the dungeon");
        }
        return new SampleOptions(name, headless, entities == null ? DEFAULT_ENTITIES : entities, scene, agent, bug);
    }

    private static String valueOf(String flag, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException(flag + " needs a value");
        }
        return rest.remove();
    }

    private static int count(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("--entities needs a whole number from 0 to 999999999, found " + text);
        }
        return Integer.parseInt(text);
    }
}
