package dev.espalier.editor.panels.inspector;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.FieldFoldState;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;

/** Shows and edits the selected entities. */
public final class InspectorPanel implements EditorPanel {
    private final InspectionPane pane = new InspectionPane("Inspector");
    private final SelectionFollower follower;
    private final List<EditorCommand> commands;

    public InspectorPanel(WorldSession session, PrefabHost prefabs) {
        follower = new SelectionFollower(session, prefabs, new FieldFoldState(), pane::show);
        session.selection().onPoint(pane::pointAt);
        BooleanBinding canAdd = Bindings.createBooleanBinding(
                        () -> !session.selection().get().isEmpty(),
                        session.selection().entities())
                .and(session.editable())
                .and(SessionCapabilities.creates(session))
                .and(pane.canAdd());
        commands = List.of(
                ENTITY.command("Add Component…", "Shortcut+Shift+A", canAdd, pane::openAdder),
                picker(session, canAdd, "Add Relation…", BuiltInComponent.PAIRS),
                picker(session, canAdd, "Set Kind…", BuiltInComponent.KIND),
                picker(session, canAdd, "Set Cluster…", BuiltInComponent.CLUSTER),
                prefab("Open Prefab", OverridesModel::isInstance, OverridesModel::open),
                prefab("Revert All Overrides", OverridesModel::canRevert, OverridesModel::revertAll),
                prefab("Apply All Overrides", OverridesModel::canApply, OverridesModel::applyAll),
                prefab("Unpack Instance", OverridesModel::canUnpack, OverridesModel::unpack));
    }

    private EditorCommand prefab(String title, Predicate<OverridesModel> possible, Consumer<OverridesModel> action) {
        return ENTITY.command(
                "Prefab > " + title,
                Bindings.createBooleanBinding(
                        () -> possible.test(follower.current().overrides()), pane.refreshes(), pane.canAdd()),
                () -> action.accept(follower.current().overrides()));
    }

    private EditorCommand picker(WorldSession session, BooleanBinding canAdd, String title, BuiltInComponent feature) {
        return ENTITY.command(title, canAdd.and(feature.offeredBy(session)), () -> pane.pick(feature));
    }

    @Override
    public Node node() {
        return pane;
    }

    @Override
    public void setShown(boolean shown) {
        follower.setShown(shown);
        pane.setShown(shown);
    }

    @Override
    public List<EditorCommand> commands() {
        return commands;
    }

    @Override
    public void close() {
        pane.setShown(false);
        follower.close();
    }
}
