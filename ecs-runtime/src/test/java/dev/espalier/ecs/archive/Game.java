package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Components and short cuts for the archive tests. */
final class Game {
    private Game() {}

    enum Mood {
        CALM,
        ANGRY
    }

    record Frozen() {}

    record Follow(Entity target) {}

    static final class Health {
        int hp = 100;
        Mood mood = Mood.CALM;

        Health() {}

        Health(int hp) {
            this.hp = hp;
        }
    }

    record Numbers(boolean on, byte tiny, short small, char letter, long big, float single, double wide, String text) {}

    static final class Mutable {
        boolean on;
        byte tiny;
        short small;
        char letter;
        long big;
        float single;
        double wide;
        String text;
        Entity other;
    }

    static final class Web {
        List<Follow> list = new ArrayList<>();
        Entity[] array = {};
        Set<Entity> set = new HashSet<>();
        Map<Entity, Entity> pairs = new HashMap<>();
        Map<String, Entity> named = new HashMap<>();
    }

    static final List<Class<?>> TYPES = List.of(
            Frozen.class,
            Follow.class,
            Health.class,
            Numbers.class,
            Mutable.class,
            Web.class,
            Mood.class,
            Integer.class);

    static World world() {
        World world = new World();
        TYPES.forEach(world.registry()::type);
        return world;
    }

    static byte[] save(World world, ArchiveFormat format) {
        return save(world, format, SaveOptions.defaults());
    }

    static byte[] save(World world, ArchiveFormat format, SaveOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(world, options).writeTo(out, format);
        return out.toByteArray();
    }

    static String scene(World world) {
        return new String(save(world, ArchiveFormat.SCENE), StandardCharsets.UTF_8);
    }

    static ArchiveSource source(byte[] bytes) {
        return ArchiveSource.of(new ByteArrayInputStream(bytes), "level");
    }

    static ArchiveSource source(String text) {
        return source(utf8(text));
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** A scene of these entities, the first of them on line 2. */
    static String sceneOf(String... entities) {
        return "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [\n"
                + String.join(",\n", entities).replace('\'', '"') + "\n]}";
    }

    static World unpack(byte[] bytes) {
        World world = world();
        Archives.unpack(world, source(bytes));
        return world;
    }

    static World open(byte[] bytes) {
        return ArchiveFiles.open(bytes, null, "level").world();
    }

    static <R> R run(World world, InspectionJob<R> job) {
        while (!job.step(WorldInternals.inside(world), Long.MAX_VALUE)) {
            if (job.needsOffThreadWork()) {
                job.processOffThread();
            }
        }
        return job.finish();
    }

    /** Everything that can be seen of a world, with its handles. */
    static List<String> state(World world) {
        List<String> lines = new ArrayList<>();
        for (Entity root : world.hierarchy().roots()) {
            List<Entity> all = new ArrayList<>(List.of(root));
            all.addAll(world.hierarchy().descendants(root));
            for (Entity entity : all) {
                lines.add(entity + " " + world.hierarchy().name(entity) + " under "
                        + world.hierarchy().parent(entity) + " "
                        + new TreeMap<>(world.read(entity).fields()));
            }
        }
        return lines;
    }

    static byte[] saved(Object component, ArchiveFormat format) {
        World world = new World();
        world.create(component);
        return save(world, format);
    }
}
