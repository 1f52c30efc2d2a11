package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.objects.GameClasses;
import dev.espalier.ecs.internal.inspect.objects.GameStacks;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import org.jspecify.annotations.Nullable;

/** Finds where the game's own code is on this thread's stack. It takes a few microseconds. */
final class GameCallers {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private GameCallers() {}

    static @Nullable SourcePlace innermost() {
        return WALKER.walk(frames -> frames.filter(frame -> GameClasses.isGames(frame.getDeclaringClass()))
                        .findFirst())
                .map(frame -> GameStacks.innermostOwn(GameStacks.placesOf(frame.toStackTraceElement())))
                .orElse(null);
    }
}
