package dev.espalier.inspector;

import static dev.espalier.inspector.Box2dContract.destroy;
import static dev.espalier.inspector.Box2dContract.duplicate;
import static dev.espalier.inspector.Box2dContract.edits;
import static dev.espalier.inspector.Box2dContract.set;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.inspector.games.physics.PhysicsGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.TemporaryHome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A physics world may have been disposed of while no hook watched, so it is touched only once it is seen in use. */
@Timeout(180)
class Box2dDisposalIT extends TemporaryHome {
    private static final String UNSEEN = "has not seen its physics world step";

    @Test
    void bodiesAreTouchedOnlyWhileTheAgentWatchesTheirWorldStepOnTheGamesThread() throws Exception {
        String classPath = System.getProperty("java.class.path");
        try (GameProcess game = new GameProcess(home, "-cp", classPath, PhysicsGame.class.getName(), "espalier")) {
            long pid = game.process.pid();
            game.ask("reset destroy");
            game.ask("serve");
            try (WorldClient client =
                    RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
                assertUntouched(client, UNSEEN);
                assertThat(game.ask("save")).as("the game's own save").isEqualTo("3 bodies");

                AgentAttacher.attach(pid, "");
                game.ask("census");
                assertThat(query(client, "Physics.body.position.x > 0")).hasSize(3);

                AgentAttacher.detach(pid);
                game.ask("dispose");
                assertUntouched(client, UNSEEN);
                AgentAttacher.attach(pid, "");
                assertUntouched(client, UNSEEN);

                game.ask("reset destroy");
                assertThat(query(client, "Physics.body.position.x > 0")).hasSize(3);
                game.ask("thread");
                game.ask("census");
                assertUntouched(client, "steps on another thread");
            }
            assertThat(game.finish()).doesNotContain("Espalier:", "Exception");
        }
    }

    private static List<QueryRow> query(WorldClient client, String expr) {
        return call(client, new WorldQuery(expr, 0, 9, null)).rows();
    }

    private static void assertUntouched(WorldClient client, String reason) {
        String entity = query(client, "Physics").get(0).entity();
        assertThat(call(client, new WorldGet(entity)).components().toString()).contains(reason);
        assertThat(query(client, "Physics.body.position.x > 0")).isEmpty();
        assertThat(call(client, ViewportRequest.dots(null).call()).bodies().all())
                .isEmpty();
        for (String edit : List.of(set(entity, ".angle", "1"), duplicate(entity), destroy(entity))) {
            assertThat(failure(client.call(new WorldPatch(edits(edit))))).hasMessageContaining(reason);
        }
    }
}
