package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;

/** Lets a change to a libGDX application that is no world's patch be taken back like one, if the game then throws. */
public final class ApplicationEdits {
    private static final ThreadLocal<WeakReference<ForeignWorld>> APPLICATION = new ThreadLocal<>();

    private ApplicationEdits() {}

    /** Notes the world that stands for the application of this thread. */
    public static void follow(ForeignWorld application) {
        APPLICATION.set(new WeakReference<>(application));
    }

    /**
     * Records a change that has just been made, on the application's thread. An ECS world would blame its own latest
     * edit for what a system throws, so the change goes among those if it was asked of such a world.
     *
     * @return nothing if no world of this thread is being followed
     */
    public static Optional<RecentEdits.Applied> add(AskedWorld asked, Runnable takeBack) {
        WeakReference<ForeignWorld> application = APPLICATION.get();
        ForeignWorld world =
                asked.access() instanceof ForeignWorld own && own.loop().isOnThisThread()
                        ? own
                        : application == null ? null : application.get();
        return world == null
                ? Optional.empty()
                : Optional.of(world.loop().recentEdits().add(takeBack, List.of(takeBack), List.of()));
    }
}
