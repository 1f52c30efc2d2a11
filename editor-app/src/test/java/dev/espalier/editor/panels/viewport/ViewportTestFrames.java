package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportJob;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.editor.panels.viewport.mapping.PositionFieldGuesser;

/** Reads a world as the viewport does, on the test's own thread. */
public final class ViewportTestFrames {
    private ViewportTestFrames() {}

    public static ViewportFrame of(World world) {
        return read(world, ViewportRequest.dots(PositionFieldGuesser.best(read(world, ViewportRequest.dots(null)))));
    }

    static ViewportFrame read(World world, ViewportRequest wanted) {
        ViewportJob job = new ViewportJob(wanted.params());
        while (!job.step(WorldInternals.inside(world), System.nanoTime())) {
            job.processOffThread();
        }

        return ViewportFrame.decode(job.finish(), wanted.mapping());
    }
}
