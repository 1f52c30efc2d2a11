package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.PageOrProblem;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.editor.document.session.WorldSession;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a game for the Java types along a tweak's path. */
final class TweakPlaces {
    private static final int MAX_FIELDS = 32;

    private TweakPlaces() {}

    /** Fills in a row's places, and says whether it could. With no example, the query's first match is used. */
    static CompletableFuture<Boolean> read(WorldSession session, TweakRow row, @Nullable String example) {
        Tweak tweak = row.tweak();
        String known = example != null ? example : tweak.root();
        CompletableFuture<String> root = known != null
                ? CompletableFuture.completedFuture(known)
                : session.call(new WorldQuery(Objects.requireNonNull(tweak.query()), 0, 1, null))
                        .thenApply(page ->
                                page.rows().isEmpty() ? "" : page.rows().get(0).entity());
        int steps = tweak.path().steps().size();
        return root.thenCompose(found -> session.call(new ObjectPages(IntStream.rangeClosed(0, steps)
                        .mapToObj(depth ->
                                new ObjectGet(found, tweak.path().prefix(depth), 0, depth == steps ? MAX_FIELDS : 1))
                        .toList())))
                .handle((pages, failure) -> {
                    if (failure == null) {
                        row.places = pages.stream()
                                .map(PageOrProblem::page)
                                .takeWhile(Objects::nonNull)
                                .toList();
                    }
                    return failure == null;
                });
    }
}
