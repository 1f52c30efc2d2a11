package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.testing.ChildJvm;
import dev.espalier.editor.testing.ChurningGame;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReconnectTest extends EditorWindowTest {
    @Test
    void aTabFollowsItsGameIntoANewProcessAndForgetsTheOldHandles() throws IOException {
        Fx.await(() -> services.samples.start("swarm", List.of("--entities", "3")));
        LiveDocument document = (LiveDocument) front();
        ClientSession session = document.session();
        seen("3 entities");
        String first = Fx.await(() -> session.call(new WorldQuery("", 0, 1, null)))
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

    @Test
    void aTabOnAGamesMenuIsJoinedByOneOnItsEcsWorld() throws Exception {
        Path unlisted = Files.createDirectory(home.resolve("unlisted"));
        try (ChildJvm menu = ChurningGame.start(unlisted);
                ChildJvm level = ChurningGame.start(unlisted)) {
            String url = menu.ask("url");
            RunningWorlds.publish("gdx", "gdx", url, true);
            Fx.await(() -> services.worlds.attach(url));

            RunningWorlds.publish("world", "ashley", level.ask("url"), true);

            Fx.until(() -> services.workspace.documents().size() == 2);
            assertThat(((LiveDocument) front()).address().world()).isEqualTo("world");
        }
    }

    /** Another program, whose world has the same name as the {@link ChurningGame}'s. */
    static final class Namesake {
        private Namesake() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            ChurningGame.main(args);
        }
    }

    @Test
    void aTabPassesOverAnotherProgramWhoseWorldHasTheSameName() throws Exception {
        try (ChildJvm first = ChurningGame.start(home)) {
            String url = first.ask("url");
            Fx.await(() -> services.worlds.attach(url));
        }
        LiveDocument tab = (LiveDocument) front();
        Fx.until(tab::isGone);

        try (ChildJvm other = new ChildJvm(ChildJvm.java(home, List.of(), Namesake.class))) {
            String url = other.ask("url");
            Fx.until(() -> services.worlds.running().stream()
                    .anyMatch(world -> world.url().equals(url)));
            try (ChildJvm again = ChurningGame.start(home)) {
                Fx.until(() -> !tab.isGone());
                assertThat(tab.address().pid()).isEqualTo(again.process.pid());
            }
            Fx.until(tab::isGone);
            Fx.await(() -> services.worlds.attach(url));
            assertThat(titles()).hasSize(2);
        }
    }
}
