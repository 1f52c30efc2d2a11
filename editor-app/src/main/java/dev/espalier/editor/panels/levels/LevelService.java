package dev.espalier.editor.panels.levels;

import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.actions.AssetFileActions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the tabs of one window share about levels: their pictures, and the world around each tab. */
public final class LevelService {
    final Workspace workspace;
    final DocumentOpener opener;
    final LevelPictureCache pictures = new LevelPictureCache();

    private final Map<FileDocument, WorldModel> models = new HashMap<>();

    public LevelService(Workspace workspace, DocumentOpener opener) {
        this.workspace = workspace;
        this.opener = opener;
        opener.onWorldOpened((document, world) -> modelOf(document).showInWorldView(world));
        workspace.active().subscribe(this::followTabs);
        workspace.documents().subscribe(this::followTabs);
    }

    private void followTabs() {
        for (FileDocument document : List.copyOf(models.keySet())) {
            modelOf(document)
                    .setActive(isInFront(document) && workspace.documents().contains(document));
            if (!workspace.documents().contains(document)) {
                models.remove(document);
                pictures.forget(document);
            }
        }
    }

    private boolean isInFront(FileDocument document) {
        return workspace.active().get().equals(Optional.of(document));
    }

    /** The world around a tab. */
    public WorldModel modelOf(FileDocument document) {
        return models.computeIfAbsent(document, tab -> new WorldModel(this, tab));
    }

    /** The actions of a tab, which give its model. */
    public LevelActions in(FileDocument document, AssetActions assets, AssetFileActions files) {
        WorldModel model = modelOf(document);
        model.setActive(isInFront(document));
        return new LevelActions(this, model, assets, files);
    }
}
