package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.reflect.value.Value;
import java.util.function.Function;

/** A job that is done in one step. */
final class SimpleJob implements Job {
    private final Function<WorldAccess, Value> work;
    private Value result = Value.ofNull();

    SimpleJob(Function<WorldAccess, Value> work) {
        this.work = work;
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        result = work.apply(world);
        return true;
    }

    @Override
    public Output finish() {
        return new Output(result);
    }
}
