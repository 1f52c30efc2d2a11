package dev.espalier.editor.inspector;

import dev.espalier.ecs.internal.query.QueryText;
import dev.espalier.editor.fields.FieldHost.Match;
import dev.espalier.editor.fields.FieldHost.Matches;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds entities for a picker. */
final class EntitySearch {
    private static final int SHOWN = 50;

    private EntitySearch() {}

    static CompletableFuture<Matches> find(WorldSession session, String typed) {
        String text = typed.strip();
        if (!text.startsWith("/") && Handles.parse(text) == Handles.NONE) {
            return byName(session, text);
        }
        return session.call(Requests.get(text))
                .thenApply(found -> new Matches(List.of(new Match(found.entity(), found.name())), 1))
                .exceptionallyCompose(noSuchEntity -> byName(session, text));
    }

    private static CompletableFuture<Matches> byName(WorldSession session, String text) {
        String query = text.isEmpty() ? "" : "name ~ " + QueryText.quote(text);
        return session.call(Requests.query(query, 0, SHOWN, text.isEmpty() ? null : "name"))
                .thenApply(page -> new Matches(
                        page.rows().stream()
                                .map(row -> new Match(row.entity(), row.name()))
                                .toList(),
                        page.total()));
    }
}
