package dev.espalier.editor.panels.assets.view;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;

/** The commands that make and place prefabs without an asset browser on screen. */
public final class PrefabCommands {
    private PrefabCommands() {}

    /** Lets the viewport accept drops, and returns the commands. Their prompts open below {@code anchor}. */
    public static List<EditorCommand> install(AssetActions actions, ViewportPanel viewport, Supplier<Node> anchor) {
        WorldSession session = actions.session();
        AssetDragAndDrop.accept(
                viewport.node(),
                file -> AssetFile.Kind.of(file).canBePlaced()
                        && session.editable().get(),
                (file, at) -> {
                    ViewportCamera camera = viewport.camera();
                    actions.place(file, camera.worldX(at.getX()), camera.worldY(at.getY()));
                });
        AssetPrompts questions = new AssetPrompts(actions, anchor);
        BooleanBinding offered = Bindings.and(session.editable(), BuiltInComponent.PREFAB_INSTANCE.offeredBy(session));
        BooleanBinding selected = Bindings.createBooleanBinding(
                () -> !session.selection().get().isEmpty(), session.selection().entities());
        return List.of(
                ENTITY.command("Prefab > Place Prefab or Image…", "Shortcut+I", offered, questions::place),
                ENTITY.command("Prefab > Make Prefab…", "Shortcut+M", offered.and(selected), questions::makePrefab));
    }
}
