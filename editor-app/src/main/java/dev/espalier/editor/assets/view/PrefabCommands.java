package dev.espalier.editor.assets.view;

import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.assets.actions.AssetActions;
import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.viewport.Camera;
import dev.espalier.editor.viewport.ViewportPanel;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.Node;
import javafx.scene.input.KeyCombination;

/** The commands that make and place prefabs without an asset browser on screen. */
public final class PrefabCommands {
    private PrefabCommands() {}

    /** Lets the viewport accept drops, and returns the commands. Their prompts open below {@code anchor}. */
    public static List<Command> install(AssetActions actions, ViewportPanel viewport, Supplier<Node> anchor) {
        WorldSession session = actions.session();
        Drags.accept(
                viewport.node(),
                file -> Asset.Kind.of(file).canBePlaced() && session.editable().get(),
                (file, at) -> {
                    Camera camera = viewport.camera();
                    actions.place(file, camera.worldX(at.getX()), camera.worldY(at.getY()));
                });
        Questions questions = new Questions(actions, anchor);
        BooleanBinding offered = Bindings.and(session.editable(), BuiltIn.PREFAB_INSTANCE.offeredBy(session));
        BooleanBinding selected = Bindings.createBooleanBinding(
                () -> !session.selection().get().isEmpty(), session.selection().entities());
        return List.of(
                command("Place Prefab or Image…", "Shortcut+I", offered, questions::place),
                command("Make Prefab…", "Shortcut+M", offered.and(selected), questions::makePrefab));
    }

    private static Command command(String title, String keys, ObservableBooleanValue enabled, Runnable action) {
        return new Command(
                Command.Menu.ENTITY, "Prefab" + Menus.SUBMENU + title, KeyCombination.valueOf(keys), enabled, action);
    }
}
