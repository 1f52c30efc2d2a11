package dev.espalier.editor.panels.fields;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.FieldHost.Match;
import dev.espalier.editor.panels.fields.FieldHost.Matches;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finds entities for a picker. */
public final class EntityPickerSearch {
    private static final int SHOWN = 50;

    private EntityPickerSearch() {}

    public static CompletableFuture<Matches> find(WorldSession session, String typed) {
        String text = typed.strip();
        if (!text.startsWith("/") && HandleBits.parse(text) == HandleBits.NONE) {
            return byName(session, text);
        }
        return session.call(new WorldGet(text))
                .thenApply(found -> new Matches(List.of(new Match(found.entity(), found.name())), 1))
                .exceptionallyCompose(noSuchEntity -> byName(session, text));
    }

    private static CompletableFuture<Matches> byName(WorldSession session, String text) {
        String query = text.isEmpty() ? "" : "name ~ " + QueryText.quote(text);
        return session.call(new WorldQuery(query, 0, SHOWN, text.isEmpty() ? null : "name"))
                .thenApply(page -> new Matches(
                        page.rows().stream()
                                .map(row -> new Match(row.entity(), row.name()))
                                .toList(),
                        page.total()));
    }
}
