package dev.espalier.benchmarks.inspector;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.ecs.World;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * A game that knows nothing of the inspector, and times its own frames. It answers each line of its input with one:
 * see {@link InspectedGameProcess}.
 */
public final class InspectedGame {
    static final int TICKS_PER_SECOND = 60;

    private static final int MAX_FRAMES = 1 << 17;
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    static final class Position {
        float x;
        float y;
    }

    static final class Velocity {
        float dx;
        float dy;
    }

    static final class Health {
        int hp;
        int max;
    }

    record Update() {}

    private final Runnable engineFrame;
    private final long[] whole = new long[MAX_FRAMES];
    private final long[] cost = new long[MAX_FRAMES];
    private final long[] allocated = new long[MAX_FRAMES];
    private final AtomicInteger frames = new AtomicInteger();
    private final AtomicInteger emptyFrames = new AtomicInteger();
    private final AtomicInteger extraFrames = new AtomicInteger();
    private final SplittableRandom steps = new SplittableRandom(1);
    private volatile boolean wandering;
    private volatile boolean wantsCpuClock;
    private boolean cpuClock;
    private boolean moving;
    private long ownNanos;

    private InspectedGame(int size, String engine) {
        engineFrame = engine.equals("fleks") ? new InspectedFleksWorld(size, this::runOwnWork) : espalierWorld(size);
    }

    private Runnable espalierWorld(int size) {
        World world = World.builder().name("benchmark").build();
        Random random = new Random(1);
        for (int i = 0; i < size; i++) {
            Position position = new Position();
            position.x = random.nextFloat(4000);
            position.y = random.nextFloat(2500);
            Velocity velocity = new Velocity();
            velocity.dx = random.nextFloat(-0.1f, 0.1f);
            velocity.dy = random.nextFloat(-0.1f, 0.1f);
            Health health = new Health();
            // Each number below the size once, in no order.
            health.hp = (int) ((i * 7919L + size / 2) % size);
            health.max = size;
            world.create(position, velocity, health);
        }
        var movers = world.view(Position.class, Velocity.class);
        Runnable movement = () -> {
            if (wandering) {
                movers.each((position, velocity) -> {
                    position.x += steps.nextFloat(-1, 1);
                    position.y += steps.nextFloat(-1, 1);
                });
            } else {
                movers.each((position, velocity) -> {
                    position.x += velocity.dx;
                    position.y += velocity.dy;
                });
            }
        };
        world.systems().add("Movement", Update.class, event -> runOwnWork(movement));
        Update update = new Update();
        return () -> {
            world.dispatch(update);
            world.tick();
        };
    }

    /** Runs the part of a frame that does not count as its cost, unless the frame is an empty one. */
    private void runOwnWork(Runnable work) {
        long start = now();
        if (moving) {
            work.run();
        }
        ownNanos = now() - start;
    }

    public static void main(String[] args) {
        InspectedGame game = new InspectedGame(Integer.parseInt(args[0]), args[1]);
        System.gc();
        new Thread(game::answer, "commands").start();
        game.loop();
    }

    private long now() {
        return cpuClock ? THREADS.getCurrentThreadCpuTime() : System.nanoTime();
    }

    private void loop() {
        long due = System.nanoTime();
        while (frames.get() < MAX_FRAMES) {
            moving = emptyFrames.get() == 0;
            cpuClock = BenchmarkTrial.CPU_CLOCK || wantsCpuClock;
            frame();
            AtomicInteger hurry = moving ? extraFrames : emptyFrames;
            if (hurry.get() > 0) {
                hurry.decrementAndGet();
                continue;
            }
            due = Math.max(due + TimeUnit.SECONDS.toNanos(1) / TICKS_PER_SECOND, System.nanoTime());
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
        }
    }

    private void frame() {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long start = now();
        engineFrame.run();
        long took = now() - start;
        int frame = frames.get();
        allocated[frame] = THREADS.getCurrentThreadAllocatedBytes() - bytes;
        whole[frame] = took;
        cost[frame] = took - ownNanos;
        frames.set(moving ? frame + 1 : frame);
    }

    /** Ends the JVM when its input ends, so that the game never outlives the run. */
    @SuppressWarnings("SystemExitOutsideMain")
    private void answer() {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> {
                    int space = line.indexOf(' ');
                    LongStream numbers = answer(line.substring(0, space), Integer.parseInt(line.substring(space + 1)));
                    System.out.println(InspectedGameProcess.MARK
                            + numbers.mapToObj(Long::toString).collect(Collectors.joining(" ")));
                });
        System.exit(0);
    }

    private LongStream answer(String command, int number) {
        return switch (command) {
            case "whole" -> Arrays.stream(whole, number, frames.get());
            case "cost" -> Arrays.stream(cost, number, frames.get());
            case "allocated" -> Arrays.stream(allocated, number, frames.get());
            case "empty" -> hurry(emptyFrames, number);
            case "extra" -> hurry(extraFrames, number);
            case "wander" -> {
                wandering = number != 0;
                yield LongStream.of(number);
            }
            case "cpu" -> {
                wantsCpuClock = number != 0;
                yield LongStream.of(number);
            }
            default -> throw new IllegalArgumentException(command);
        };
    }

    private LongStream hurry(AtomicInteger left, int count) {
        left.set(count);
        while (left.get() > 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        return LongStream.of(frames.get());
    }
}
