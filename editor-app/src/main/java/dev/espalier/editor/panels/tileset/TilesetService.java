package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.actions.DocumentPaths;
import dev.espalier.editor.panels.tiles.TileExample;
import dev.espalier.editor.panels.tiles.TilesetHost;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Joins the tabs of a window: a level opens its tileset in that file's tab, and draws it as that tab has it. */
public final class TilesetService {
    /** Brings a tab's tileset editor to the front, as {@link TilesetPanel#edit} describes. */
    public interface Editor {
        void edit(long entity, @Nullable TileExample example);
    }

    private final Workspace workspace;
    private final DocumentOpener opener;
    private final Map<EditorDocument, Editor> editors = new HashMap<>();

    public TilesetService(Workspace workspace, DocumentOpener opener) {
        this.workspace = workspace;
        this.opener = opener;
        workspace.documents().subscribe(() -> editors.keySet().retainAll(workspace.documents()));
    }

    public static boolean isTilesetFile(EditorDocument document) {
        return document instanceof FileDocument file
                && file.path() != null
                && AssetFile.Kind.of(file.path()) == AssetFile.Kind.TILESET;
    }

    /** Takes the editor of a tab, which it keeps until the tab closes. */
    public TilesetHost hostOf(EditorDocument document, Editor editor) {
        editors.put(document, editor);
        return new TilesetHost() {
            @Override
            public void edit(String file, long entity, @Nullable TileExample example) {
                if (file.isEmpty()) {
                    editor.edit(entity, example);
                } else {
                    document.session().reportFailure("Could not open the tileset", open(document, file, example));
                }
            }

            @Override
            public void anchorPaths() {
                if (document instanceof FileDocument file) {
                    file.session().reportFailure("Could not prepare the scene for links", DocumentPaths.anchor(file));
                }
            }

            @Override
            public @Nullable Path folder() {
                return document instanceof FileDocument ? document.folder() : null;
            }

            @Override
            public CompletableFuture<Optional<byte[]>> unsaved(String file) {
                return original(document, file)
                        .thenCompose(path -> path.flatMap(workspace::at)
                                .filter(tab -> tab.session().history().mayBeDirty())
                                .map(TilesetService::contentOf)
                                .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty())));
            }
        };
    }

    private CompletableFuture<?> open(EditorDocument from, String file, @Nullable TileExample example) {
        return original(from, file)
                .thenCompose(path -> path.isEmpty()
                        ? CompletableFuture.failedFuture(new IOException("there is no file here for " + file))
                        : opener.open(path.get())
                                .exceptionally(reported -> false)
                                .thenRun(() -> workspace
                                        .at(path.get())
                                        .map(editors::get)
                                        .ifPresent(editor -> editor.edit(HandleBits.NONE, example))));
    }

    /** A game may have loaded a build's copy of the file. */
    private static CompletableFuture<Optional<Path>> original(EditorDocument document, String file) {
        Optional<Project> project = document.session().project().getValue();
        return UserFeedback.quietly(progress -> {
            Optional<Path> path = DocumentPaths.original(URI.create(file), project, document instanceof LiveDocument)
                    .filter(Files::isRegularFile);
            return path.isEmpty() ? path : Optional.of(path.get().toRealPath());
        });
    }

    private static CompletableFuture<Optional<byte[]>> contentOf(FileDocument tab) {
        WorldPack pack = new WorldPack(
                "scene", null, false, Objects.requireNonNull(tab.path()).toUri().toString());
        return tab.session()
                .history()
                .inTurn(() -> tab.session().call(pack))
                .thenApply(packed -> Optional.of(packed.bytes()));
    }
}
