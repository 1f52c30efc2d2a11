package dev.espalier.editor.viewport;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.PositionFields;
import dev.espalier.ecs.internal.viewport.ViewportJob;

/** Reads a world as the viewport does, on the test's own thread. */
final class Frames {
    private Frames() {}

    static Frame of(World world) {
        return read(world, PositionGuess.best(read(world, null)));
    }

    private static Frame read(World world, PositionFields position) {
        Job job = ViewportJob.of(ViewportJob.params(position));
        while (!job.step(LocalWorld.of(world), System.nanoTime())) {
            job.digest();
        }
        Job.Output output = job.finish();
        return Frame.decode(output.result(), output.data());
    }
}
