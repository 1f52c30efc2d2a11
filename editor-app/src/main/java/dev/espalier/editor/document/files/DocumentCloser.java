package dev.espalier.editor.document.files;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Closes documents, asking before anything is lost. */
public final class DocumentCloser {
    private final Workspace workspace;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final DocumentSaver saver;
    private Function<LiveDocument, CompletableFuture<Boolean>> mayLeaveGame =
            live -> CompletableFuture.completedFuture(true);

    public DocumentCloser(Workspace workspace, UserPrompts prompts, UserFeedback feedback, DocumentSaver saver) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.saver = saver;
    }

    /** Sets the handler that asks before a live tab closes, since it may have edits that are not kept yet. */
    public void beforeLeavingGame(Function<LiveDocument, CompletableFuture<Boolean>> question) {
        mayLeaveGame = question;
    }

    public void close(EditorDocument document) {
        feedback.reportFailure("Closing the tab", mayClose(document).thenAccept(agreed -> {
            if (agreed) {
                workspace.discard(document);
            }
        }));
    }

    /** Asks about each unsaved document and any running work; the first Cancel keeps everything open. */
    public CompletableFuture<Boolean> mayQuit() {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (EditorDocument document : List.copyOf(workspace.documents())) {
            all = all.thenCompose(agreed -> agreed ? mayClose(document) : CompletableFuture.completedFuture(false));
        }
        return all.thenApply(agreed -> agreed && mayAbandonWork());
    }

    private boolean mayAbandonWork() {
        if (feedback.running().isEmpty()) {
            return true;
        }
        String work = feedback.running().get(0).getTitle();
        return prompts.ask(new Question("Quit before the work is done?", work + " is still running.", "Quit", null))
                == Answer.YES;
    }

    private CompletableFuture<Boolean> mayClose(EditorDocument document) {
        if (document instanceof LiveDocument live) {
            return mayLeaveGame.apply(live);
        }
        if (!(document instanceof FileDocument) || !document.session().history().mayBeDirty()) {
            return CompletableFuture.completedFuture(true);
        }
        workspace.show(document);
        Answer answer = prompts.ask(new Question(
                "Save the changes to " + document.title().getValue() + "?",
                "They are lost if you close without saving.",
                "Save",
                "Don't save"));
        return answer == Answer.YES ? saver.save(document) : CompletableFuture.completedFuture(answer == Answer.NO);
    }
}
