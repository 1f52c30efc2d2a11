package dev.espalier.editor.files;

import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.files.Prompts.Answer;
import dev.espalier.editor.files.Prompts.Question;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Closes documents, asking before anything is lost. */
public final class Closer {
    private final Workspace workspace;
    private final Prompts prompts;
    private final Feedback feedback;
    private final Saver saver;
    private Function<LiveDocument, CompletableFuture<Boolean>> mayLeaveGame =
            live -> CompletableFuture.completedFuture(true);

    public Closer(Workspace workspace, Prompts prompts, Feedback feedback, Saver saver) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.saver = saver;
    }

    /** Sets the handler that asks before a live tab closes, since it may have edits that are not kept yet. */
    public void beforeLeavingGame(Function<LiveDocument, CompletableFuture<Boolean>> question) {
        mayLeaveGame = question;
    }

    public void close(Document document) {
        feedback.reportFailure("Closing the tab", mayClose(document).thenAccept(agreed -> {
            if (agreed) {
                workspace.discard(document);
            }
        }));
    }

    /** Asks about each unsaved document and any running work; the first Cancel keeps everything open. */
    public CompletableFuture<Boolean> mayQuit() {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (Document document : List.copyOf(workspace.documents())) {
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

    private CompletableFuture<Boolean> mayClose(Document document) {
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
