package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.view.SearchPopup.Found;
import dev.espalier.editor.panels.fields.view.SearchPopup.Option;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The relation pairs that start at the inspected entity or point at it. With several entities, it can only add. */
final class RelationsModel {
    private static final int PAGE = 25;
    private static final int SAMPLE = 200;

    /** One line: a pair, and for one that starts here the fields of any data. */
    record Entry(
            InspectedRelation link,
            boolean incoming,
            @Nullable FieldModel data) {}

    private final InspectionModel inspection;
    private final Map<String, String> sourceNames = new HashMap<>();
    private Map<List<String>, FieldModel> fields = Map.of();
    private List<Entry> outgoing = List.of();
    private List<Entry> incoming = List.of();
    private int limit = PAGE;
    private int unlistedOutgoing;
    private int unlistedSources;
    private @Nullable String followed;
    private final LatestSubscription subscription = new LatestSubscription();

    RelationsModel(InspectionModel inspection) {
        this.inspection = inspection;
    }

    /** Outgoing pairs first. */
    List<Entry> entries() {
        return Stream.concat(outgoing.stream(), incoming.stream()).toList();
    }

    /** How many more pairs and sources there are. */
    int unlisted() {
        return unlistedOutgoing + unlistedSources;
    }

    void showMore() {
        limit *= 4;
        follow(null);
        inspection.changed();
    }

    /** The name of an entity, or the end itself if it is a type. */
    String title(String end) {
        String name = inspection.subjects().nameOf(end);
        return name != null ? name : sourceNames.getOrDefault(end, end);
    }

    void update() {
        List<EntityDetail> details = inspection.subjects().details();
        EntityDetail only =
                details.size() == 1 && inspection.traits().offers(BuiltInComponent.PAIRS) ? details.get(0) : null;
        List<InspectedRelation> links =
                only == null ? List.of() : InspectedRelation.in(only.entity(), only.components());
        Map<List<String>, FieldModel> old = new HashMap<>(fields);
        Map<List<String>, FieldModel> next = new HashMap<>();
        List<Entry> listed = new ArrayList<>();
        for (InspectedRelation link : links.subList(0, Math.min(limit, links.size()))) {
            FieldModel data = null;
            if (link.data() instanceof Value.Struct && !next.containsKey(link.key())) {
                FieldModel kept = old.remove(link.key());
                data = kept == null ? fieldFor(link) : kept;
                data.update(List.of(link.data()));
                next.put(link.key(), data);
            }
            listed.add(new Entry(link, false, data));
        }
        fields = next;
        outgoing = listed;
        unlistedOutgoing = links.size() - listed.size();
        old.values().forEach(FieldModel::dispose);
        String wanted = only != null && inspection.subjects().isFollowed() ? only.entity() : null;
        if (!Objects.equals(wanted, followed)) {
            follow(wanted);
        }
    }

    private FieldModel fieldFor(InspectedRelation link) {
        Kind kind = Stream.of(link.relation(), link.target())
                .map(inspection.schema()::find)
                .filter(type -> type != null && !type.fields().isEmpty())
                .<Kind>map(type -> new Kind.Named(type.name()))
                .findFirst()
                .orElse(Kind.Scalar.ANY);
        return FieldModel.root(inspection, new RelationDataBinding(inspection, link.key()), describe(link), kind);
    }

    String describe(InspectedRelation link) {
        return title(link.relation()) + "(" + title(link.target()) + ")";
    }

    private void follow(@Nullable String entity) {
        subscription.close();
        followed = entity;
        if (entity != null) {
            subscription.set(inspection
                    .session()
                    .watch(
                            new WorldQuery("*(" + entity + "), ?" + BuiltInComponent.PAIRS.typeName(), 0, limit, null),
                            page -> arrived(entity, page),
                            shownByTheSubjects -> {}));
        } else if (inspection.subjects().details().size() != 1) {
            incoming = List.of();
            unlistedSources = 0;
        }
    }

    private void arrived(String entity, RowPage<QueryRow> page) {
        sourceNames.clear();
        page.rows().forEach(row -> sourceNames.put(row.entity(), Objects.requireNonNullElse(row.name(), row.entity())));
        incoming = page.rows().stream()
                .flatMap(row -> InspectedRelation.in(row.entity(), row.components()).stream())
                .filter(link -> link.target().equals(entity))
                .map(link -> new Entry(link, true, null))
                .toList();
        unlistedSources = page.total() - page.rows().size();
        inspection.changed();
    }

    void close() {
        follow(null);
        fields.values().forEach(FieldModel::dispose);
    }

    /** Gives the pair to every subject. */
    void add(String relation, String target) {
        inspection.change(
                "Add " + inspection.foundName(relation) + "(" + inspection.foundName(target) + ")",
                subject -> List.of(Edit.relate(subject.entity(), relation, target)));
    }

    /** Removes a pair from its source, which may be another entity. */
    void remove(InspectedRelation link) {
        inspection.change(
                "Remove " + title(link.relation()),
                subject -> List.of(Edit.unrelate(link.source(), link.relation(), link.target())));
    }

    /** The relation types of the world's first sources. */
    CompletableFuture<List<String>> known() {
        return inspection
                .session()
                .call(new WorldQuery(BuiltInComponent.PAIRS.typeName(), 0, SAMPLE, null))
                .thenApply(page -> page.rows().stream()
                        .flatMap(row -> InspectedRelation.in(row.entity(), row.components()).stream())
                        .map(InspectedRelation::relation)
                        .filter(relation -> !InspectedRelation.isEntity(relation))
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Relations in use, then other types, then a new name, then entities. */
    CompletableFuture<Found> relations(List<String> known, String typed, Consumer<String> picked) {
        String text = typed.strip();
        List<Option> options = new ArrayList<>();
        AddableTypes.containing(known, text).forEach(name -> options.add(option(name, "in use", name, picked)));
        List<String> types =
                types(text).stream().filter(name -> !known.contains(name)).toList();
        types.forEach(name -> options.add(option(name, "type", name, picked)));
        if (AddableTypes.isTypeName(text) && !known.contains(text) && !types.contains(text)) {
            options.add(option(text, "new relation", text, picked));
        }
        if (text.isEmpty()) {
            return CompletableFuture.completedFuture(
                    new Found(options, "Type to find any type or entity, or a new name."));
        }
        return entities(text, picked).thenApply(found -> {
            options.addAll(found);
            return new Found(options, "");
        });
    }

    /** Entities, then types. */
    CompletableFuture<Found> targets(String typed, Consumer<String> picked) {
        return entities(typed, picked).thenApply(found -> {
            List<Option> options = new ArrayList<>(found);
            types(typed.strip()).forEach(name -> options.add(option(name, "type", name, picked)));
            return new Found(options, "");
        });
    }

    private List<String> types(String text) {
        return text.isEmpty()
                ? List.of()
                : AddableTypes.search(inspection.schema(), text, Set.of(), Set.of(), false).stream()
                        .map(offer -> TypeNames.shorten(offer.name()))
                        .toList();
    }

    private CompletableFuture<List<Option>> entities(String text, Consumer<String> picked) {
        return inspection
                .search(text)
                .thenApply(matches -> matches.first().stream()
                        .map(match -> option(
                                Objects.requireNonNullElse(match.name(), "Unnamed"),
                                match.entity(),
                                match.entity(),
                                picked))
                        .toList());
    }

    private static Option option(String title, String detail, String end, Consumer<String> picked) {
        return new Option(title, detail, () -> picked.accept(end));
    }
}
