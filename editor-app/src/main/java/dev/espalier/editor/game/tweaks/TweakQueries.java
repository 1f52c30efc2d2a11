package dev.espalier.editor.game.tweaks;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Proposes a query that finds an entity again in the game's next run, where it has another handle. */
final class TweakQueries {
    private static final int MAX_CANDIDATES = 48;

    /** A query, and how many entities match it now. */
    record Proposal(String query, int matches) {}

    private TweakQueries() {}

    /**
     * The first query with the fewest matches, of: one component, the name, all the components, and one of their enum
     * fields. Numbers and texts change too much in play to tell entities apart. Components with few fields come first,
     * since those say what an entity is, while one such as an animation goes to other entities later.
     */
    static CompletableFuture<Proposal> propose(
            WorldSession session, String entity, @Nullable String label, Value.Struct values) {
        Schema schema = session.schema().getValue();
        List<String> components = values.fields().keySet().stream()
                .sorted(Comparator.comparingInt(name -> values.get(name) instanceof Value.Struct own ? own.size() : 1))
                .map(name -> QueryText.typeName(shortest(schema, name)))
                .toList();
        List<String> candidates = new ArrayList<>(components);
        if (label != null) {
            candidates.add("name == " + QueryText.quote(label));
        }
        candidates.add(String.join(", ", components));
        values.fields().forEach((name, value) -> candidates.addAll(enumTests(schema, name, value)));
        List<CompletableFuture<@Nullable Proposal>> counts = candidates.stream()
                .distinct()
                .limit(MAX_CANDIDATES)
                .map(query -> count(session, query, entity))
                .toList();
        return CompletableFuture.allOf(counts.toArray(CompletableFuture[]::new))
                .thenApply(all -> counts.stream()
                        .map(CompletableFuture::join)
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingInt(Proposal::matches))
                        .orElse(new Proposal(String.join(", ", components), 0)));
    }

    /** Null if the game refuses the query, or the entity does not match it, as with a name that is only a label. */
    private static CompletableFuture<@Nullable Proposal> count(WorldSession session, String query, String entity) {
        return session.call(new WorldQuery(query, 0, 1, null))
                .<Integer, @Nullable Proposal>thenCombine(
                        session.call(new WorldQuery(query + ", entity == " + entity, 0, 1, null))
                                .thenApply(own -> own.total()),
                        (all, own) -> own == 0 || isOnlyAnother(all, entity) ? null : new Proposal(query, all.total()))
                .exceptionally(refused -> null);
    }

    /** The entity can change between the two queries, so a single match is judged by its own row. */
    private static boolean isOnlyAnother(RowPage<QueryRow> page, String entity) {
        return page.total() == 1
                && page.rows().stream().noneMatch(row -> row.entity().equals(entity));
    }

    private static List<String> enumTests(Schema schema, String component, Value value) {
        List<TypeDef> types = schema.candidates(component);
        if (types.size() != 1 || !(value instanceof Value.Struct struct)) {
            return List.of();
        }
        return types.get(0).fields().stream()
                .filter(field -> isEnum(KindQueries.typeOf(schema, schema.bare(field.kind())))
                        && struct.get(field.name()) instanceof Value.Text)
                .map(field -> QueryText.typeName(shortest(schema, component)) + "."
                        + FieldPath.root().key(field.name()) + " == "
                        + QueryText.quote(struct.get(field.name()).asText()))
                .toList();
    }

    private static boolean isEnum(@Nullable TypeDef type) {
        return type != null && type.form() == TypeDef.Form.ENUM;
    }

    /** A type's short name, unless another type has it too. */
    static String shortest(Schema schema, String component) {
        List<TypeDef> types = schema.candidates(component);
        return types.size() == 1 && schema.candidates(types.get(0).shortName()).size() == 1
                ? types.get(0).shortName()
                : component;
    }
}
