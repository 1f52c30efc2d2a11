package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Adds the entities of a file to an open world. */
public final class GraftFileAction {
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final EditorSettings settings;

    public GraftFileAction(UserPrompts prompts, UserFeedback feedback, EditorSettings settings) {
        this.prompts = prompts;
        this.feedback = feedback;
        this.settings = settings;
    }

    /** Asks for files, and grafts each as one step: under the entity selected last, or at the root. */
    public void graft(EditorDocument document) {
        String parent = document.session().selection().primary();
        String title = parent == null ? "Graft at the root" : "Graft under the selection";
        for (Path file : prompts.filesToOpen(title, DocumentFileNames.folder(document, settings))) {
            graft(document, file, parent);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Background work reports its own failure.
    private void graft(EditorDocument document, Path file, @Nullable String parent) {
        ClientSession session = document.session();
        String name = DocumentFileNames.of(file);
        feedback.inBackground("Grafting " + name, progress -> {
                    LevelImporter.Read read = LevelImporter.read(file);
                    RpcCall<GraftResult> request =
                            new WorldGraft(read.archive(), parent, file.toUri().toString(), false, false);
                    CompletableFuture<GraftResult> wanted = new CompletableFuture<>();
                    Platform.runLater(() -> session.history()
                            .perform("Graft " + name, () -> send(session, request, progress, wanted), GraftResult::undo)
                            .whenComplete((grafted, failure) -> UiFutures.settle(wanted, grafted, failure)));
                    GraftResult grafted = UiFutures.await(wanted);
                    List<String> warnings = Stream.concat(
                                    read.warnings().stream().map(Object::toString), grafted.warnings().stream())
                            .toList();
                    return new GraftResult(
                            grafted.entities(), grafted.roots(), grafted.created(), grafted.undo(), warnings);
                })
                .thenAccept(grafted -> show(document, name, grafted));
    }

    /** An abandoned call may still be applied, so a cancelled graft is allowed to finish and is then undone. */
    private CompletableFuture<GraftResult> send(
            ClientSession session, RpcCall<GraftResult> request, DoubleConsumer progress, CompletableFuture<?> wanted) {
        GraftResult nothing = new GraftResult(0, List.of(), Map.of(), List.of(), List.of());
        if (wanted.isCancelled()) {
            return CompletableFuture.completedFuture(nothing);
        }
        return UiFutures.onUi(session.client().call(request, UiFutures.fraction(progress)))
                .thenCompose(grafted -> wanted.isCancelled()
                        ? session.call(new WorldPatch(grafted.undo()))
                                .handle((undone, failure) -> failure == null ? nothing : grafted)
                        : CompletableFuture.completedFuture(grafted));
    }

    private void show(EditorDocument document, String name, GraftResult grafted) {
        if (!grafted.roots().isEmpty()) {
            document.session().selection().jumpTo(grafted.roots().get(0));
            document.session().selection().set(grafted.roots());
        }
        document.found("graft", DocumentFileNames.findings(grafted.warnings(), "Grafting " + name));
        String done = "Grafted " + DisplayText.entities(grafted.entities()) + " from " + name;
        if (grafted.warnings().isEmpty()) {
            feedback.announce(done);
        } else {
            feedback.warn(done + ", with warnings. Problems lists them.");
        }
    }
}
