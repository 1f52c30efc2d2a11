package dev.espalier.inspector.testing;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.inspector.Inspector;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A game in which each method has something to work on. Each line of input starts it afresh, and gives its url. */
public final class EveryMethodGame {
    static final String CRATE = """
        {"format": "espalier.scene", "version": 1, "entities": [
          {"id": "crate", "name": "Crate", "components": {"Health": {"hp": 5}}},
          {"id": "lid", "name": "Lid", "parent": "crate"}]}
        """;
    static final String ROOM = """
        {"format": "espalier.scene", "version": 1, "entities": [
          {"id": "floor", "name": "Floor", "components": {"Transform2D": {}, "TileLayer": {"cells": {"0,0": "1 2 3"}}}},
          {"id": "c1", "name": "Crate", "prefab": "crate.scene.json",
           "overrides": {"lid": {"name": "Top"}}, "components": {"Health": {"hp": 7}}}]}
        """;

    private EveryMethodGame() {}

    enum Mood {
        CALM,
        ANGRY
    }

    static final class Bag {
        List<Integer> items = new ArrayList<>(List.of(1, 2));
        Map<String, String> notes = new HashMap<>();
        Mood mood = Mood.ANGRY;
        float[][] grid = {{1}};
    }

    /** Starts one with a small heap, which exits if that runs out. */
    public static GameProcess start(Path home, String... options) throws IOException {
        Files.writeString(home.resolve("crate.scene.json"), CRATE);
        Path room = Files.writeString(home.resolve("room.scene.json"), ROOM);
        List<String> arguments = new ArrayList<>(List.of("-Xmx48m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"));
        arguments.addAll(List.of(options));
        arguments.addAll(List.of(
                "-cp", System.getProperty("java.class.path"), EveryMethodGame.class.getName(), room.toString()));
        return new GameProcess(home, arguments.toArray(String[]::new));
    }

    public static void main(String[] args) throws InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Thread input = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(lines::add));
        input.start();
        World world = new World();
        for (int answers = 0; input.isAlive(); Arena.frame(world)) {
            String line = lines.poll(200, TimeUnit.MICROSECONDS);
            if (line != null) {
                world.close();
                world = create(Path.of(args[0]));
                Inspector.Options options =
                        line.equals("read-only") ? RunningGame.PATIENT.readOnly() : RunningGame.PATIENT;
                System.out.println("answer " + ++answers + ": "
                        + Inspector.attach(world, options).url() + ";");
            }
        }
    }

    private static World create(Path room) {
        World world = Arena.create();
        world.put(world.hierarchy().find(Calls.HERO), new Bag());
        world.systems().add("Clouds", Arena.Update.class, update -> {}).inFeature("Sky");
        // No example names this one, so a step by system always has a system to wait for.
        world.systems().add("Steady", Arena.Update.class, update -> {});
        Archives.graft(world, room);
        return world;
    }
}
