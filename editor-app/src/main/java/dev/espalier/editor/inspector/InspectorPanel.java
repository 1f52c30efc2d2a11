package dev.espalier.editor.inspector;

import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.fields.Folds;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.PrefabHost;
import dev.espalier.editor.session.WorldSession;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.input.KeyCombination;

/** Shows and edits the selected entities. */
public final class InspectorPanel implements Panel {
    private final InspectionPane pane = new InspectionPane("Inspector");
    private final SelectionFollower follower;
    private final List<Command> commands;

    public InspectorPanel(WorldSession session, PrefabHost prefabs) {
        follower = new SelectionFollower(session, prefabs, new Folds(), pane::show);
        session.selection().onPoint(pane::pointAt);
        BooleanBinding canAdd = Bindings.createBooleanBinding(
                        () -> !session.selection().get().isEmpty(),
                        session.selection().entities())
                .and(session.editable())
                .and(pane.canAdd());
        commands = List.of(
                new Command(
                        Command.Menu.ENTITY,
                        "Add Component…",
                        KeyCombination.keyCombination("Shortcut+Shift+A"),
                        canAdd,
                        pane::openAdder),
                picker(session, canAdd, "Add Relation…", BuiltIn.PAIRS),
                picker(session, canAdd, "Set Kind…", BuiltIn.KIND),
                picker(session, canAdd, "Set Cluster…", BuiltIn.CLUSTER),
                prefab("Open Prefab", OverridesModel::isInstance, OverridesModel::open),
                prefab("Revert All Overrides", OverridesModel::canRevert, OverridesModel::revertAll),
                prefab("Apply All Overrides", OverridesModel::canApply, OverridesModel::applyAll),
                prefab("Unpack Instance", OverridesModel::canUnpack, OverridesModel::unpack));
    }

    private Command prefab(String title, Predicate<OverridesModel> possible, Consumer<OverridesModel> action) {
        return new Command(
                Command.Menu.ENTITY,
                "Prefab" + Menus.SUBMENU + title,
                null,
                Bindings.createBooleanBinding(
                        () -> possible.test(follower.current().overrides()), pane.refreshes(), pane.canAdd()),
                () -> action.accept(follower.current().overrides()));
    }

    private Command picker(WorldSession session, BooleanBinding canAdd, String title, BuiltIn feature) {
        return new Command(
                Command.Menu.ENTITY, title, null, canAdd.and(feature.offeredBy(session)), () -> pane.pick(feature));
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
    public List<Command> commands() {
        return commands;
    }

    @Override
    public void close() {
        pane.setShown(false);
        follower.close();
    }
}
