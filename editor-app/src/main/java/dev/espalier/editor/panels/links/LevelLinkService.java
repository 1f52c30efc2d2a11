package dev.espalier.editor.panels.links;

import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.levels.EntityAddress;
import dev.espalier.editor.document.levels.LevelDirectory;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Gives each tab of a window its {@link LevelLinkHost}, and goes to entities of any level. For the UI thread. */
public final class LevelLinkService {
    final Workspace workspace;
    final LevelDirectory directory = new LevelDirectory();
    private final DocumentOpener opener;

    public LevelLinkService(Workspace workspace, DocumentOpener opener) {
        this.workspace = workspace;
        this.opener = opener;
    }

    /** Call it before the tab's panels are made. */
    public void install(EditorDocument document) {
        document.session().setLevelLinks(new TabLevelLinks(this, document));
    }

    public LevelDirectory directory() {
        return directory;
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Opens an entity's level, selects it and brings it into view. An empty id selects nothing. The caller shows a failure. */
    public CompletableFuture<EditorDocument> show(EntityAddress address) {
        return opener.open(address.file())
                .exceptionally(reported -> {
                    throw new CancellationException();
                })
                .thenCompose(opened -> {
                    FileDocument tab = (FileDocument) workspace.active().get().orElseThrow();
                    if (address.id().isEmpty()) {
                        return CompletableFuture.<EditorDocument>completedFuture(tab);
                    }
                    return tab.onWorld(world -> SceneContents.idsOf(WorldInternals.inside(world)).entrySet().stream()
                                    .filter(entity -> entity.getValue().equals(address.id()))
                                    .map(Map.Entry::getKey)
                                    .findFirst())
                            .thenApply(handle -> {
                                tab.session()
                                        .selection()
                                        .jumpTo(handle.orElseThrow(() -> new NoSuchElementException(
                                                address.file().getFileName() + " has no entity with the id "
                                                        + address.id())));
                                tab.session().selection().bringIntoView();
                                return tab;
                            });
                });
    }
}
