package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.OverrideActions;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.inspector.internal.client.RpcResults.Detail;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view-model of the overrides of the prefab instance that contains the inspected entity. */
final class OverridesModel {
    private static final List<String> CHOOSING = List.of("entity", "part", "kind", "component", "path");

    /** One row of {@code prefab.overrides}. */
    record Entry(Value.Struct row) {
        String text(String key) {
            return row.get(key) instanceof Value.Text text ? text.value() : "";
        }

        boolean isUnused() {
            return row.get("unused").asBoolean();
        }

        Value.Struct choice() {
            Value.Struct.Builder params = Value.struct();
            CHOOSING.forEach(key -> params.put(key, row.get(key)));
            return params.build();
        }

        /** Such as {@code Health.hp}, after the name of its entity unless that is the one in view. */
        String title(String inView) {
            String name = text("name").isEmpty() ? text("part") : text("name");
            String whose = text("entity").equals(inView) && !isUnused() ? "" : name + ": ";
            return switch (text("kind")) {
                case "field" -> whose + text("component") + (text("path").isEmpty() ? "" : ".") + text("path");
                case "component" -> whose + (row.get("inherited").isNull() ? "+ " : "") + text("component");
                case "removed_component" -> whose + "− " + text("component");
                case "added_entity" -> "+ " + (text("name").isEmpty() ? text("entity") : name);
                case "removed_entity" -> "− " + name;
                case "order" -> whose + "order of children";
                default -> whose + text("kind");
            };
        }

        /** The prefab's value, where that is short enough to show. */
        String detail() {
            Value inherited = row.get("inherited");
            if (isUnused()) {
                return "unused";
            }
            return switch (text("kind")) {
                case "added_entity" -> "added";
                case "removed_entity", "removed_component" -> "removed";
                case "field", "name" -> "was " + (inherited instanceof Value.Ref ? "a part" : inherited);
                case "component" -> inherited.isNull() ? "added" : "was " + inherited;
                default -> "";
            };
        }
    }

    private final InspectionModel inspection;
    private final @Nullable PrefabHost files;
    private final LatestSubscription subscription = new LatestSubscription();
    private @Nullable String watched;
    private Value.@Nullable Struct instance;
    private List<Entry> entries = List.of();

    /** The globals come from no prefab, and have no host. */
    OverridesModel(InspectionModel inspection, @Nullable PrefabHost files) {
        this.inspection = inspection;
        this.files = files;
    }

    private PrefabHost host() {
        return Objects.requireNonNull(files);
    }

    /** Follows the one subject, while that is an instance or inherited by one. */
    void update() {
        List<Detail> details = inspection.subjects().details();
        boolean wanted = files != null
                && inspection.subjects().isFollowed()
                && details.size() == 1
                && Stream.of(BuiltInComponent.PREFAB_INSTANCE, BuiltInComponent.PREFAB_PART)
                        .anyMatch(mark -> mark.isOn(details.get(0).components()));
        String entity = wanted ? details.get(0).entity() : null;
        if (!Objects.equals(entity, watched)) {
            close();
            watched = entity;
            if (entity != null) {
                Value.Struct params = about(entity).with("scene", Value.of(Objects.toString(host().scene(), null)));
                subscription.set(inspection
                        .session()
                        .watch(RpcRequest.of("prefab.overrides", params, it -> it), this::arrived, gone -> {}));
            }
        }
    }

    void close() {
        subscription.close();
        watched = null;
        instance = null;
        entries = List.of();
    }

    private void arrived(Value result) {
        instance = result instanceof Value.Struct found ? found : null;
        entries = instance == null
                ? List.of()
                : instance.get("overrides").asList().stream()
                        .map(row -> new Entry(row.asStruct()))
                        .filter(entry -> !isOwn(entry))
                        .toList();
        inspection.changed();
    }

    /** Every instance has its own name and position, which revert and apply leave alone. */
    private boolean isOwn(Entry entry) {
        return entry.row().get("entity").equals(get("instance"))
                && !entry.isUnused()
                && (entry.text("kind").equals("name")
                        || (entry.text("component").equals("Transform2D")
                                && List.of("x", "y").contains(entry.text("path"))));
    }

    boolean isInstance() {
        return instance != null;
    }

    /** The inspected entity. */
    String entity() {
        return Objects.toString(watched, "");
    }

    private Value get(String key) {
        return instance == null ? Value.ofNull() : instance.get(key);
    }

    String title() {
        return get("path") instanceof Value.Text path
                ? path.value().replaceFirst(".*/", "").replaceFirst("(?<=.)\\.scene\\.json$", "")
                : "a prefab in the world";
    }

    boolean isRoot() {
        return get("instance").equals(Value.of(watched));
    }

    /** What is wrong with the prefab, or the empty string. */
    String problem() {
        return get("missing").equals(Value.of(true))
                ? get("path").asText() + ", or a prefab inside it, is missing or broken. The link and the overrides are"
                        + " kept, and the instance returns when the file does."
                : "";
    }

    List<Entry> entries() {
        return entries;
    }

    boolean canRevert() {
        return isInstance() && inspection.isEditable();
    }

    boolean canApply() {
        return canRevert() && !get("source").isNull() && problem().isEmpty();
    }

    boolean canUnpack() {
        return canRevert() && problem().isEmpty();
    }

    /** An override that has no place in the prefab cannot be applied. */
    boolean canApply(Entry entry) {
        return canApply() && !entry.isUnused();
    }

    /** The override that holds a place of one of the inspected entity's components. */
    Optional<Entry> at(String component, FieldPath place) {
        return entries.stream()
                .filter(it -> it.text("entity").equals(watched)
                        && it.text("component").equals(component)
                        && !it.isUnused())
                .filter(it -> {
                    FieldPath path = FieldPath.parse(it.text("path"));
                    int shared = Math.min(path.steps().size(), place.steps().size());
                    return path.prefix(shared).equals(place.prefix(shared));
                })
                .findFirst();
    }

    /** Whether the prefab lacks this component. */
    boolean isAdded(String component) {
        return at(component, FieldPath.root())
                .filter(it -> it.detail().equals("added"))
                .isPresent();
    }

    /** The ways to deal with all the overrides at or below a place, if there are any. */
    Optional<OverrideActions> actions(String component, FieldPath place) {
        return at(component, place).map(first -> {
            boolean below = FieldPath.parse(first.text("path")).steps().size()
                    > place.steps().size();
            Value.Struct choice = below
                    ? about(entity()).with("component", Value.of(component)).with("path", Value.of(place.toString()))
                    : first.choice();
            String what = below ? component + (place.isRoot() ? "" : "." + place) : first.title(entity());
            return new OverrideActions(
                    () -> perform("Revert " + what, "prefab.revert", choice), () -> host().apply(choice), canApply());
        });
    }

    void revert(Entry entry) {
        perform("Revert " + entry.title(entity()), "prefab.revert", entry.choice());
    }

    void apply(Entry entry) {
        host().apply(entry.choice());
    }

    void revertAll() {
        perform("Revert to " + title(), "prefab.revert", about(entity()));
    }

    void applyAll() {
        host().apply(about(entity()));
    }

    void unpack() {
        perform("Unpack " + title(), "prefab.detach", about(entity()));
    }

    void open() {
        if (get("source") instanceof Value.Text source) {
            host().openPrefab(URI.create(source.value()));
        } else if (get("prefab") instanceof Value.Ref prefab) {
            inspection.jumpTo(prefab.target());
        }
    }

    private static Value.Struct about(String entity) {
        return Value.struct().put("entity", entity).build();
    }

    private void perform(String label, String method, Value.Struct params) {
        RpcRequest<List<Edit>> request = RpcRequest.of(
                method,
                params,
                result -> result.asStruct().get("undo").asList().stream()
                        .map(Edit::fromValue)
                        .toList());
        WorldSession session = inspection.session();
        session.reportFailure(
                label, session.perform(label, request, undo -> undo).thenAccept(undo -> {
                    if (undo.isEmpty()) {
                        session.announce("Nothing to revert: an instance keeps its own name and position");
                    }
                }));
    }
}
