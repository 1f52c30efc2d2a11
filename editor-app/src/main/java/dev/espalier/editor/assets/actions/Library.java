package dev.espalier.editor.assets.actions;

import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.files.Opener;
import dev.espalier.editor.files.Prompts;
import dev.espalier.editor.viewport.Viewport;

/** The prefab and asset services that the tabs of one window share. */
public final class Library implements AutoCloseable {
    final Workspace workspace;
    final Prompts prompts;
    final Opener opener;
    final Mover mover;
    private final PrefabFollower follower;

    public Library(Workspace workspace, Prompts prompts, Feedback feedback, Opener opener) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.opener = opener;
        mover = new Mover(workspace, feedback);
        follower = new PrefabFollower(workspace, feedback);
    }

    public AssetActions in(Document document, Viewport viewport) {
        return new AssetActions(this, document, viewport);
    }

    @Override
    public void close() {
        follower.close();
    }
}
