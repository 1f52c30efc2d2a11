package dev.espalier.editor.shell.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import java.util.List;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;

class ReadOnlyBannerTest extends UiTest {
    @Test
    void thePastOfAWorldThatCannotBeRestoredDoesNotOfferIt() {
        ClientSession session = session(FileClient.of(new World()));
        FileClient earlier = FileClient.readOnly(new World());
        afterwards(earlier::close);

        List<String> said = Fx.get(() -> {
            ReadOnlyBanner banner = new ReadOnlyBanner(new FileDocument(session, "Room"));
            session.showPast(earlier, 7);
            return ((Parent) banner.getGraphic())
                    .getChildrenUnmodifiable().stream()
                            .filter(Label.class::isInstance)
                            .map(label -> ((Label) label).getText())
                            .toList();
        });

        assertThat(said).containsExactly("Recorded tick 7.", "This is the past, and read-only.");
    }
}
