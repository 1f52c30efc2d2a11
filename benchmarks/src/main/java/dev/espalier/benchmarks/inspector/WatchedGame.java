package dev.espalier.benchmarks.inspector;

import dev.espalier.ecs.World;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A game whose four systems each visit every entity. All of them move in each frame, and one in a hundred heals. For a
 * line {@code time N} it runs frames for N milliseconds, and prints the median processor time of the later half.
 */
@SuppressWarnings("StaticAssignmentInConstructor") // A debugger finds the object through the static field.
public final class WatchedGame {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int HEALED_ONE_IN = 100;

    /** The position of the entity that has the name {@code Watched}. */
    static @Nullable Place watched;

    static final class Place {
        float x;
        float y;
    }

    static final class Pace {
        float dx = 1;
        float dy = 1;
    }

    static final class Life {
        int hp;
        int phase;
    }

    private record Update() {}

    private final World world = new World();

    private WatchedGame(int size) {
        for (int i = 0; i < size; i++) {
            Place place = new Place();
            Life life = new Life();
            life.phase = i % HEALED_ONE_IN;
            var spawned = world.spawn(place, new Pace(), life);
            if (i == size / 2) {
                watched = place;
                spawned.rename("Watched");
            }
        }
        var moving = world.view(Place.class, Pace.class);
        var paces = world.view(Pace.class);
        var living = world.view(Life.class);
        world.systems().add("Fall", Update.class, update -> paces.each(pace -> pace.dy -= 0.01f));
        world.systems()
                .add(
                        "Move",
                        Update.class,
                        update -> moving.each((place, pace) -> {
                            place.x += pace.dx;
                            place.y += pace.dy;
                        }));
        world.systems()
                .add(
                        "Bounce",
                        Update.class,
                        update -> moving.each((place, pace) -> {
                            pace.dx = Math.abs(place.x) > 100 ? -pace.dx : pace.dx;
                            pace.dy = place.y < 0 ? 1 : pace.dy;
                        }));
        world.systems().add("Heal", Update.class, update -> {
            long phase = world.tickCount() % HEALED_ONE_IN;
            living.each(life -> {
                if (life.phase == phase) {
                    life.hp++;
                }
            });
        });
    }

    private long frame() {
        long start = THREADS.getCurrentThreadCpuTime();
        world.dispatch(new Update());
        world.tick();
        return THREADS.getCurrentThreadCpuTime() - start;
    }

    private long medianFrame(long millis) {
        LongStream.Builder nanos = LongStream.builder();
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        do {
            nanos.add(frame());
        } while (System.nanoTime() - end < 0);
        long[] all = nanos.build().toArray();
        Arrays.sort(all, all.length / 2, all.length);
        return all[3 * all.length / 4];
    }

    public static void main(String[] args) throws InterruptedException {
        WatchedGame game = new WatchedGame(Integer.parseInt(args[0]));
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Thread input = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(lines::add));
        input.start();
        while (input.isAlive()) {
            String line = lines.poll(5, TimeUnit.MILLISECONDS);
            long median = game.medianFrame(line == null ? 0 : Long.parseLong(line.substring(line.indexOf(' ') + 1)));
            if (line != null) {
                System.out.println(InspectedGameProcess.MARK + median);
            }
        }
    }
}
