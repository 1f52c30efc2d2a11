package dev.espalier.samples.loop;

import dev.espalier.ecs.World;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A world, and the loop that ticks it for as long as {@code running} is true. */
public record GameLoop(World world, BooleanSupplier running) {
    public static final int TICKS_PER_SECOND = 60;

    private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / TICKS_PER_SECOND;

    /** After a longer stall, such as a breakpoint, the game carries on rather than racing to catch up. */
    private static final long MAX_DEBT_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** A game that runs until its process is ended. */
    public GameLoop(World world) {
        this(world, () -> true);
    }

    public void frame() {
        world.dispatch(new Update(world.tickCount()));
        world.tick();
    }

    public void run() {
        long due = System.nanoTime();
        while (running.getAsBoolean()) {
            due = Math.max(due + FRAME_NANOS, System.nanoTime() - MAX_DEBT_NANOS);
            for (long wait = due - System.nanoTime(); wait > 0; wait = due - System.nanoTime()) {
                LockSupport.parkNanos(wait);
            }
            frame();
        }
    }
}
