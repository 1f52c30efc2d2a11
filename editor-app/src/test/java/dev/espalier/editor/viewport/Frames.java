package dev.espalier.editor.viewport;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.ViewportJob;
import dev.espalier.ecs.internal.viewport.Wanted;

/** Reads a world as the viewport does, on the test's own thread. */
final class Frames {
    private Frames() {}

    static Frame of(World world) {
        return read(world, Wanted.dots(PositionGuess.best(read(world, Wanted.dots(null)))));
    }

    static Frame read(World world, Wanted wanted) {
        Job job = ViewportJob.of(wanted.toValue());
        while (!job.step(LocalWorld.of(world), System.nanoTime())) {
            job.digest();
        }
        Job.Output output = job.finish();
        return Frame.decode(output.result(), output.data(), wanted.mapping());
    }
}
