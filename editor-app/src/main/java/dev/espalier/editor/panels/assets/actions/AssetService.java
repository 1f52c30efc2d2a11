package dev.espalier.editor.panels.assets.actions;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.ui.tasks.UserFeedback;

/** The prefab and asset services that the tabs of one window share. */
public final class AssetService {
    final Workspace workspace;
    final UserPrompts prompts;
    final DocumentOpener opener;
    final AssetMoveAction mover;

    public AssetService(Workspace workspace, UserPrompts prompts, UserFeedback feedback, DocumentOpener opener) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.opener = opener;
        mover = new AssetMoveAction(workspace, feedback);
        PrefabFileWatcher.install(workspace, feedback);
    }

    public AssetFileActions filesIn(EditorDocument document, AssetActions assets) {
        return new AssetFileActions(this, document, assets);
    }

    public AssetActions in(EditorDocument document, Viewport viewport) {
        return new AssetActions(this, document, viewport);
    }
}
