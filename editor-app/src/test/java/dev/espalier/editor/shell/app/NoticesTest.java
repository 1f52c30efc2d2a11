package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Fx;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import org.controlsfx.control.StatusBar;
import org.junit.jupiter.api.Test;

class NoticesTest extends EditorWindowTest {
    private List<String> toasts() {
        return Fx.get(() -> lookup(".toast > .label").queryAllAs(Label.class).stream()
                .map(Label::getText)
                .toList());
    }

    @Test
    void aFailureThatTheWorldAndTheActionBothReportIsOneToast() {
        String why = "The edit was taken back, because Move threw";
        Fx.run(() -> List.of(why, "Could not set hp: " + why, why, "Could not set hp: " + why)
                .forEach(feedback::fail));
        assertThat(toasts()).containsExactly("Could not set hp: " + why);

        Fx.run(() -> feedback.fail("Could not save"));
        assertThat(toasts()).hasSize(2);
    }

    @Test
    void theStatusBarShowsTheLatestMessageAndWorkThatHasNotAdvancedYet() {
        StatusBar bar = lookup(".status-bar").query();
        CompletableFuture<Boolean> end = new CompletableFuture<>();
        Fx.run(() -> {
            var unused = feedback.inBackground("Packing", progress -> {
                progress.accept(0);
                return end.get();
            });
            feedback.announce("Saved a.pack\nand more");
        });
        seen(node -> node instanceof ProgressBar shown
                && shown.getProgress() >= 0
                && "Packing".equals(shown.getAccessibleText()));
        assertThat(Fx.get(bar::getText)).isEqualTo("Saved a.pack");

        end.complete(true);
        Fx.until(() ->
                !bar.lookup(".progress-bar").isVisible() && bar.getRightItems().isEmpty());
    }
}
