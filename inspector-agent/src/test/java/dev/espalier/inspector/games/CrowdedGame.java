package dev.espalier.inspector.games;

import com.artemis.WorldConfigurationBuilder;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Fills a good part of a small heap, on the engine that its first argument names. The others are a scene and a number of entities. */
public final class CrowdedGame {

    /** A component of all three engines. */
    public static final class Position extends com.artemis.Component implements com.badlogic.ashley.core.Component {
        public float x;
        public float y;
        public String label = "";
    }

    /** One entity has this, with huge values. */
    public static final class Terrain extends com.artemis.Component implements com.badlogic.ashley.core.Component {
        public int seed;
        public int[] heights = {};
        public String notes = "";
    }

    /** A small value makes a large object. */
    public static final class Buffer extends com.artemis.Component implements com.badlogic.ashley.core.Component {
        public transient byte[] bytes = new byte[100_000];
    }

    static volatile Object sound = "";

    private CrowdedGame() {}

    public static void main(String[] args) throws InterruptedException {
        int entities = Integer.parseInt(args[2]);
        Runnable frame;
        Consumer<List<Object>> create;
        if (args[0].equals("ashley")) {
            Engine engine = new Engine();
            frame = () -> engine.update(0);
            create = components -> {
                Entity entity = new Entity();
                components.forEach(each -> entity.add((com.badlogic.ashley.core.Component) each));
                engine.addEntity(entity);
            };
        } else if (args[0].equals("artemis")) {
            com.artemis.World world = new com.artemis.World(new WorldConfigurationBuilder().build());
            frame = world::process;
            create = components -> {
                int entity = world.create();
                components.forEach(each -> world.edit(entity).add((com.artemis.Component) each));
            };
        } else {
            World world = new World();
            Archives.unpack(world, Path.of(args[1]));
            frame = world::tick;
            create = components -> world.create(components.toArray());
        }
        Terrain terrain = new Terrain();
        terrain.heights = new int[1_000_000];
        terrain.notes = "x".repeat(4_000_000);
        create.accept(List.of(terrain));
        create.accept(List.of(new Buffer()));
        Position moving = new Position();
        for (int i = 0; i < entities; i++) {
            moving = new Position();
            moving.x = i;
            moving.label = "p" + i * 7919 % entities;
            create.accept(List.of(moving));
        }
        Thread input = new Thread(CrowdedGame::readToTheEnd);
        input.start();
        while (input.isAlive()) {
            moving.y++;
            sound = new short[4096];
            frame.run();
            input.join(1);
        }
    }

    private static void readToTheEnd() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
