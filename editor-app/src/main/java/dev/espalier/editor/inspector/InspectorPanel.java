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
        commands = List.of(
                new Command(
                        Command.Menu.ENTITY,
                        "Add component…",
                        KeyCombination.keyCombination("Shortcut+Shift+A"),
                        Bindings.and(session.editable(), pane.canAdd()),
                        pane::openAdder),
                picker(session, "Add relation…", BuiltIn.PAIRS),
                picker(session, "Set kind…", BuiltIn.KIND),
                picker(session, "Set cluster…", BuiltIn.CLUSTER),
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

    private Command picker(WorldSession session, String title, BuiltIn feature) {
        return new Command(
                Command.Menu.ENTITY,
                title,
                null,
                Bindings.and(session.editable(), pane.canAdd()).and(feature.offeredBy(session)),
                () -> pane.pick(feature));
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
