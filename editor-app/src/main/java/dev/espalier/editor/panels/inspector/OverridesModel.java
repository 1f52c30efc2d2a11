package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.InstanceOverrides;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideRow;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabDetach;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabOverrides;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRevert;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.OverrideActions;
import dev.espalier.editor.ui.tasks.LatestSubscription;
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
    /** One row of {@code prefab.overrides}. */
    record Entry(OverrideRow row) {
        String path() {
            return Objects.toString(row.path(), "");
        }

        /** Such as {@code Health.hp}, after the name of its entity unless that is the one in view. */
        String title(String inView) {
            boolean named = row.name() != null && !row.name().isEmpty();
            String name = named ? row.name() : row.part();
            String whose = row.entity().equals(inView) && !row.unused() ? "" : name + ": ";
            return switch (row.kind()) {
                case "field" -> whose + row.component() + (path().isEmpty() ? "" : ".") + path();
                case "component" -> whose + (row.inherited().isNull() ? "+ " : "") + row.component();
                case "removed_component" -> whose + "− " + row.component();
                case "added_entity" -> "+ " + (named ? name : row.entity());
                case "removed_entity" -> "− " + name;
                case "order" -> whose + "order of children";
                default -> whose + row.kind();
            };
        }

        /** The prefab's value, where that is short enough to show. */
        String detail() {
            Value inherited = row.inherited();
            if (row.unused()) {
                return "unused";
            }
            return switch (row.kind()) {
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
    private @Nullable InstanceOverrides instance;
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
        List<EntityDetail> details = inspection.subjects().details();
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
                PrefabOverrides call = new PrefabOverrides(entity, Objects.toString(host().scene(), null));
                subscription.set(inspection.session().watch(call, this::arrived, gone -> {}));
            }
        }
    }

    void close() {
        subscription.close();
        watched = null;
        instance = null;
        entries = List.of();
    }

    private void arrived(Optional<InstanceOverrides> result) {
        instance = result.orElse(null);
        entries = result.stream()
                .flatMap(found -> found.overrides().stream())
                .map(Entry::new)
                .filter(entry -> !isOwn(entry))
                .toList();
        inspection.changed();
    }

    /** Every instance has its own name and position, which revert and apply leave alone. */
    private boolean isOwn(Entry entry) {
        return isRoot(entry.row().entity())
                && !entry.row().unused()
                && (entry.row().kind().equals("name")
                        || ("Transform2D".equals(entry.row().component())
                                && List.of("x", "y").contains(entry.path())));
    }

    boolean isInstance() {
        return instance != null;
    }

    /** The inspected entity. */
    String entity() {
        return Objects.toString(watched, "");
    }

    private boolean isRoot(@Nullable String entity) {
        return instance != null && instance.instance().equals(entity);
    }

    String title() {
        return instance != null && instance.path() != null
                ? instance.path().replaceFirst(".*/", "").replaceFirst("(?<=.)\\.scene\\.json$", "")
                : "a prefab in the world";
    }

    boolean isRoot() {
        return isRoot(watched);
    }

    /** What is wrong with the prefab, or the empty string. */
    String problem() {
        return instance != null && instance.missing()
                ? instance.path() + ", or a prefab inside it, is missing or broken. The link and the overrides are"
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
        return canRevert()
                && instance != null
                && instance.source() != null
                && problem().isEmpty();
    }

    boolean canUnpack() {
        return canRevert() && problem().isEmpty();
    }

    /** An override that has no place in the prefab cannot be applied. */
    boolean canApply(Entry entry) {
        return canApply() && !entry.row().unused();
    }

    /** The override that holds a place of one of the inspected entity's components. */
    Optional<Entry> at(String component, FieldPath place) {
        return entries.stream()
                .filter(it -> it.row().entity().equals(watched)
                        && component.equals(it.row().component())
                        && !it.row().unused())
                .filter(it -> {
                    FieldPath path = FieldPath.parse(it.path());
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
            boolean below =
                    FieldPath.parse(first.path()).steps().size() > place.steps().size();
            OverrideChoice choice = below
                    ? new OverrideChoice(entity(), null, null, component, place.toString())
                    : first.row().choice();
            String what = below ? component + (place.isRoot() ? "" : "." + place) : first.title(entity());
            return new OverrideActions(
                    () -> perform("Revert " + what, new PrefabRevert(choice)), () -> host().apply(choice), canApply());
        });
    }

    void revert(Entry entry) {
        perform("Revert " + entry.title(entity()), new PrefabRevert(entry.row().choice()));
    }

    void apply(Entry entry) {
        host().apply(entry.row().choice());
    }

    void revertAll() {
        perform("Revert to " + title(), new PrefabRevert(OverrideChoice.all(entity())));
    }

    void applyAll() {
        host().apply(OverrideChoice.all(entity()));
    }

    void unpack() {
        WorldSession session = inspection.session();
        String label = "Unpack " + title();
        PrefabDetach call = new PrefabDetach(entity());
        session.reportFailure(label, session.keepingLinks(() -> session.perform(label, call, UndoResult::undo)));
    }

    void open() {
        if (instance != null && instance.source() != null) {
            host().openPrefab(URI.create(instance.source()));
        } else if (instance != null && instance.prefab() instanceof Value.Ref prefab) {
            inspection.jumpTo(prefab.target());
        }
    }

    private void perform(String label, RpcCall<UndoResult> call) {
        WorldSession session = inspection.session();
        session.reportFailure(
                label, session.perform(label, call, UndoResult::undo).thenAccept(done -> {
                    if (done.undo().isEmpty()) {
                        session.announce("Nothing to revert: an instance keeps its own name and position");
                    }
                }));
    }
}
