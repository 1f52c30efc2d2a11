package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.value.Value;
import java.util.function.Function;

/** A job that is done in one step. */
final class SingleStepJob implements InspectionJob {
    private final Function<WorldAccess, Value> work;
    private Value result = Value.ofNull();

    SingleStepJob(Function<WorldAccess, Value> work) {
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
