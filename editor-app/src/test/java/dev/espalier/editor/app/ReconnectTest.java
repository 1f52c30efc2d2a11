package dev.espalier.editor.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.launch.SampleProcess;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.Requests;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReconnectTest extends EditorWindowTest {
    @Test
    void aTabFollowsItsGameIntoANewProcessAndForgetsTheOldHandles() throws IOException {
        Fx.await(() -> services.samples.start("swarm", List.of("--entities", "3")));
        LiveDocument document = (LiveDocument) front();
        ClientSession session = document.session();
        seen("3 entities");
        String first = Fx.await(() -> session.call(Requests.query("", 0, 1, null)))
                .rows()
                .get(0)
                .entity();
        Fx.await(() -> session.edit("Rename", List.of(Edit.rename(first, "Queen"))));
        Fx.run(() -> session.selection().set(List.of(first)));

        Fx.run(() -> services.samples.stop(document.address().pid()));
        seen("The game has exited.");
        assertThat(enabled("Undo")).isEmpty();

        try (SampleProcess second = SampleProcess.start("swarm", List.of("--entities", "7"))) {
            seen("7 entities · 3 pools");
            assertThat(titles())
                    .containsExactly("swarm · pid " + second.process().pid());
            Fx.eventually(() -> {
                assertThat(session.editable().get()).isTrue();
                assertThat(session.selection().get()).isEmpty();
                assertThat(session.history().state().getValue().steps()).isEmpty();
            });
        }
    }
}
