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
        assertThat(saidOfTickSeven(8)).containsExactly("Recorded tick 7.", "This is the past, and read-only.");
    }

    @Test
    void onlyATickBeforeTheGamesOwnIsCalledThePast() {
        assertThat(saidOfTickSeven(7).get(1)).startsWith("This is the game's current tick");
        assertThat(saidOfTickSeven(6).get(1)).startsWith("This is after the game's current tick");
    }

    private List<String> saidOfTickSeven(int ticksRun) {
        World world = new World();
        for (int i = 0; i < ticksRun; i++) {
            world.tick();
        }
        ClientSession session = session(FileClient.of(world));
        FileClient earlier = FileClient.readOnly(new World());
        afterwards(earlier::close);

        return Fx.get(() -> {
            ReadOnlyBanner banner = new ReadOnlyBanner(new FileDocument(session, "Room"));
            session.showPast(earlier, 7);
            return ((Parent) banner.getGraphic())
                    .getChildrenUnmodifiable().stream()
                            .filter(Label.class::isInstance)
                            .map(label -> ((Label) label).getText())
                            .toList();
        });
    }
}
