package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class AttachTest extends EditorWindowTest {
    @Test
    void anUnpreparedGameIsPickedOnTheStartPageAndItsTabFollowsItsScreens() throws IOException {
        assumeTrue(AgentAttacher.agentJar().isPresent(), "the agent jar is built by the package phase");
        Process game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TinyAshleyGame.class.getName(),
                        Long.toString(ProcessHandle.current().pid()))
                .start();
        try {
            assertThat(game.getInputStream().read()).isNotNegative();
            press((ButtonBase) seen(node -> ("program-" + game.pid()).equals(node.getId())));
            seen("Waiting for TinyAshleyGame to tick a world");
            startScreen(game, 3);

            seen("3 entities");
            seen("Ashley has no hierarchy.");
            seen(node -> "Health 0v1".equals(node.getAccessibleText()));
            seen(node ->
                    node instanceof MenuButton eye && eye.getItems().stream().anyMatch(AttachTest::saysYUp));
            ClientSession session = session();
            String entity = Fx.await(() -> session.call(new WorldChildren(null, 0, 1)))
                    .rows()
                    .get(0)
                    .entity();
            Fx.run(() -> session.selection().set(List.of(entity)));
            assertThat(enabled("Delete")).isPresent();
            assertThat(enabled("New Child")).isEmpty();
            callAComponentsMethod();
            for (String panel : List.of("Pools", "Query", "Tiles", "Prefabs", "Debug", "Timeline", "Globals")) {
                command("Show > " + panel);
                assertThat(Fx.get(() -> Audit.of(stage))).as(panel).isEmpty();
            }
            seen("Ashley has no globals.");
            command("Show > Systems");
            press((ButtonBase) named("Keep MoveSystem running while paused"));
            Fx.patiently()
                    .until(() -> Fx.await(() -> session.call(new WorldSystems()))
                            .get(0)
                            .runsWhilePaused());

            startScreen(game, 5);
            seen("5 entities");
            assertThat(titles()).containsExactly("world · pid " + game.pid());
            startScreen(game, 0);
            seen("2 entities");
            copyAndDeleteWhatTheGameOwns(session);

            command("Detach the Agent");
            seen("The agent was detached.");
            seen("(detached)");
        } finally {
            game.destroyForcibly();
        }
    }

    private void callAComponentsMethod() {
        press((ButtonBase) named("HealthComponent section menu"));
        clickOn("Call a Method…");
        Node method = named("Method");
        Fx.until(() -> !method.isDisabled());
        clickOn(method).write("heal").type(KeyCode.ENTER);
        Node call = seen(
                node -> node instanceof ButtonBase button && "Call".equals(button.getText()) && !node.isDisabled());
        press((ButtonBase) call);
        seen("Result: 11");
        press((ButtonBase) named("Close the call form"));
    }

    private void copyAndDeleteWhatTheGameOwns(ClientSession session) {
        select("/Look");
        command("Cut");
        Fx.until(() -> session.info().getValue().entities() == 1);
        command("Paste");
        told("Pasted 1 entity");
        assertThat(Fx.await(() -> session.call(new WorldGet("/Look")))
                        .components()
                        .toString())
                .contains("TextureAtlas");

        select("/Widget");
        command("Duplicate");
        told("actor holds an Actor");
        command("Delete");
        Fx.until(() -> prompts.asked.contains("This cannot be undone"));
        assertThat(entities()).as("the question was cancelled").isEqualTo(2);
        prompts.answers.add(UserPrompts.Answer.YES);
        command("Delete");
        Fx.until(() -> session.info().getValue().entities() == 1);
    }

    private static boolean saysYUp(MenuItem item) {
        return item instanceof CheckMenuItem check && check.getText().equals("Y Axis Points Up") && check.isSelected();
    }

    private static void press(ButtonBase button) {
        Fx.run(button::fire);
    }

    private static void startScreen(Process game, int entities) throws IOException {
        game.getOutputStream().write(entities);
        game.getOutputStream().flush();
    }
}
