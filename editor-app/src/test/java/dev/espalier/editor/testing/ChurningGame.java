package dev.espalier.editor.testing;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.inspector.Inspector;
import dev.espalier.reflect.annotation.EditorAction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A game for a {@link ChildJvm}: a hero, and a crowd of which some die and as many are born in each tick. */
public final class ChurningGame {
    /** How many {@link Guest}s a test adds at once. */
    public static final int PARTY = 1000;

    private static final int CROWD = 500;
    private static final int DEATHS_PER_TICK = 10;

    private ChurningGame() {}

    record Update() {}

    /** Tells apart the entities that a test adds. */
    public record Guest(int number) {}

    static final class Health {
        int hp = 40;

        /** Lets a test end the game while it is carrying out a call. */
        @EditorAction
        void linger() throws InterruptedException {
            System.out.println("lingering");
            Thread.sleep(TimeUnit.MINUTES.toMillis(2));
        }
    }

    public static ChildJvm start(Path home) throws IOException {
        return new ChildJvm(ChildJvm.java(home, List.of("-Xmx256m"), ChurningGame.class));
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        World world = World.builder().name("churn").build();
        world.registry().type(Guest.class);
        world.spawn(new Health(), new Transform2D()).rename("Hero");
        Deque<Entity> crowd = new ArrayDeque<>();
        Random random = new Random(1);
        world.systems().add("Churn", Update.class, update -> {
            while (crowd.size() < CROWD) {
                crowd.add(world.spawn(new Health(), new Transform2D(random.nextInt(800), random.nextInt(600)))
                        .rename("Mob " + random.nextInt())
                        .entity());
            }
            for (int i = 0; i < DEATHS_PER_TICK; i++) {
                world.destroy(crowd.remove());
            }
            world.each(Health.class, health -> health.hp = (health.hp + 1) % 100);
        });
        world.systems().add("Idle", Update.class, update -> {});
        String url = Inspector.attach(world, Inspector.Options.defaults().timeout(Duration.ofMinutes(1)))
                .url();
        ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
        Future<?> frames = loop.scheduleWithFixedDelay(
                () -> {
                    world.dispatch(new Update());
                    world.tick();
                },
                0,
                30,
                TimeUnit.MILLISECONDS);
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null && !frames.isDone(); line = commands.readLine()) {
            Object answer = switch (line) {
                case "url" -> url;
                case "footprint" -> Footprint.now();
                case "pooled" -> Footprint.pooledThreads();
                default -> throw new IllegalArgumentException(line);
            };
            System.out.println(line + "=" + answer);
        }
        loop.shutdownNow();
    }
}
