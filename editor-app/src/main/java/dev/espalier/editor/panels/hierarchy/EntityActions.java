package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.ClusterActions;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.ReparentPlanner;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates, copies, deletes and moves the selected entities, each time as one step of the history. It needs no tree. */
final class EntityActions {
    private static final String NEW_NAME = "Entity";
    private static final String LABEL = "new";

    private final WorldSession session;
    private final EntityCommandQueue steps;
    private final Consumer<String> reveal;

    /** Calls {@code reveal} with an entity that is in a new place. */
    EntityActions(WorldSession session, EntityCommandQueue steps, Consumer<String> reveal) {
        this.session = session;
        this.steps = steps;
        this.reveal = reveal;
    }

    /** Creates an entity after the selected one or inside it, or else as a root, and selects it. */
    void create(boolean asChild, Consumer<String> created) {
        String selected = session.selection().primary();
        steps.run(
                "create an entity",
                () -> session.details(selected == null ? List.of() : List.of(selected))
                        .thenCompose(near ->
                                session.edit("Create entity", creation(near.isEmpty() ? null : near.get(0), asChild)))
                        .thenAccept(result -> {
                            String entity =
                                    Objects.requireNonNull(result.created().get(LABEL));
                            session.selection().set(List.of(entity));
                            created.accept(entity);
                        }));
    }

    private static List<Edit> creation(@Nullable EntityDetail near, boolean asChild) {
        String parent = near == null ? null : asChild ? near.entity() : near.parent();
        Edit create = Edit.create(LABEL, NEW_NAME, parent, Value.struct().build());
        return near == null || asChild
                ? List.of(create)
                : List.of(create, Edit.reparent("$" + LABEL, parent, EntityMovePlanner.index(near) + 1));
    }

    /** Blank text takes the name away. The caller shows a failure. */
    CompletableFuture<PatchResult> rename(String entity, String text) {
        String name = text.isBlank() ? null : text.strip();
        String label = name == null ? "Remove the name of " + entity : "Rename to " + DisplayText.oneLine(name);
        return session.edit(label, List.of(Edit.rename(entity, name)));
    }

    void duplicate() {
        List<String> selected = session.selection().get();
        steps.run(
                "duplicate",
                () -> steps.withLiving(
                        selected,
                        (entities, what) -> session.edit("Duplicate " + what, List.of(Edit.duplicate(entities)))
                                .thenAccept(result -> session.selection()
                                        .set(entities.stream()
                                                .map(result.created()::get)
                                                .filter(Objects::nonNull)
                                                .toList()))));
    }

    /** Disables the selected subtrees, or enables them if all their tops are disabled. */
    void toggleEnabled() {
        List<String> selected = session.selection().get();
        steps.run(
                "enable or disable",
                () -> session.details(selected).thenCompose(living -> {
                    boolean enable = living.stream().allMatch(one -> BuiltInComponent.DISABLED.isOn(one.components()));
                    return session.edit(
                            (enable ? "Enable " : "Disable ") + EntityCommandQueue.describe(living),
                            EntityMovePlanner.topmost(living).stream()
                                    .map(one -> enable ? Edit.enable(one.entity()) : Edit.disable(one.entity()))
                                    .toList());
                }));
    }

    /** Unloads the cluster of the entity that was selected last, or loads it if that entity is unloaded. */
    void toggleCluster() {
        String selected = Objects.requireNonNull(session.selection().primary());
        steps.run(
                "load or unload",
                () -> session.call(new WorldGet(selected)).thenAccept(entity -> {
                    if (BuiltInComponent.CLUSTER.field(entity.components(), "name") instanceof Value.Text name) {
                        ClusterActions.setLoaded(
                                session, name.value(), BuiltInComponent.UNLOADED.isOn(entity.components()));
                    } else {
                        session.announce(EntityCommandQueue.describe(List.of(entity)) + " is in no cluster");
                    }
                }));
    }

    void delete() {
        List<String> selected = session.selection().get();
        steps.run("delete", () -> steps.withLiving(selected, (entities, what) -> destroy("Delete " + what, entities)));
    }

    CompletableFuture<Void> destroy(String label, List<String> entities) {
        List<String> selected = session.selection().get();
        return session.edit(label, entities.stream().map(Edit::destroySubtree).toList())
                .thenRun(() -> {
                    if (session.selection().get().equals(selected)) {
                        session.selection().set(List.of());
                    }
                });
    }

    /** Moves entities into a gap among a parent's children, as {@link EntityMovePlanner#to} counts gaps. */
    void moveTo(List<String> entities, @Nullable String parent, int gap) {
        move(
                entities,
                tops -> session.call(new WorldChildren(parent, 0, 1))
                        .thenApply(siblings -> EntityMovePlanner.to(tops, parent, Math.min(gap, siblings.total()))));
    }

    void moveUp() {
        move(session.selection().get(), tops -> CompletableFuture.completedFuture(EntityMovePlanner.up(tops)));
    }

    void moveDown() {
        move(session.selection().get(), tops -> {
            Map<String, Integer> counts = new HashMap<>();
            CompletableFuture<?> reading = EntityCommandQueue.nothing();
            for (EntityDetail entity : tops) {
                String key = String.valueOf(entity.parent());
                if (counts.putIfAbsent(key, 0) == null) {
                    reading = reading.thenCompose(before -> session.call(new WorldChildren(entity.parent(), 0, 1)))
                            .thenAccept(siblings -> counts.put(key, siblings.total()));
                }
            }
            return reading.thenApply(done ->
                    EntityMovePlanner.down(tops, entity -> counts.getOrDefault(String.valueOf(entity.parent()), 0)));
        });
    }

    /** Makes each the last child of the nearest sibling above it that is not moving. */
    void moveIn() {
        move(session.selection().get(), tops -> {
            List<Edit> edits = new ArrayList<>();
            CompletableFuture<?> reading = EntityCommandQueue.nothing();
            for (List<EntityDetail> run : EntityMovePlanner.runs(tops)) {
                EntityDetail first = run.get(0);
                if (EntityMovePlanner.index(first) > 0) {
                    reading = reading.thenCompose(before -> session.call(
                                    new WorldChildren(first.parent(), EntityMovePlanner.index(first) - 1, 1)))
                            .thenAccept(above -> above.rows()
                                    .forEach(host -> run.forEach(
                                            entity -> edits.add(Edit.reparent(entity.entity(), host.entity())))));
                }
            }
            return reading.thenApply(done -> edits);
        });
    }

    void moveOut() {
        move(session.selection().get(), tops -> CompletableFuture.completedFuture(EntityMovePlanner.out(tops)));
    }

    private void move(List<String> entities, Function<List<EntityDetail>, CompletableFuture<List<Edit>>> plan) {
        steps.run(
                "move",
                () -> session.details(entities)
                        .thenApply(EntityMovePlanner::topmost)
                        .thenCompose(tops -> plan.apply(tops)
                                .thenCompose(edits -> ReparentPlanner.keepingPlaces(session, edits))
                                .thenCompose(edits -> edits.isEmpty()
                                        ? EntityCommandQueue.nothing()
                                        : session.edit("Move " + EntityCommandQueue.describe(tops), edits)
                                                .thenRun(() -> reveal.accept(
                                                        tops.get(0).entity())))));
    }
}
