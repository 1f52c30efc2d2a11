package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.RunningGame;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordingMemoryTest extends TemporaryHome {
    /** Changes every number in every tick. After a line of input, it fills most of its heap little by little. */
    public static final class GrowingGame {
        static final class Noise {
            int value;
        }

        private GrowingGame() {}

        public static void main(String[] args) throws IOException, InterruptedException {
            World world = new World();
            world.createAll(20_000, i -> List.of(new Noise()));
            Inspector.attach(world, RunningGame.PATIENT);
            Random random = new Random(1);
            List<byte[]> level = new ArrayList<>();
            while (true) {
                world.each(Noise.class, noise -> noise.value = random.nextInt());
                world.tick();
                if (System.in.available() > 0 && level.size() < 380) {
                    level.add(new byte[100_000]);
                    System.out.print(level.size() == 380 ? "answer 1: grown;\n" : "");
                }
                Thread.sleep(1);
            }
        }
    }

    @Test
    void aRecordingGivesWayToAGameThatNeedsTheMemory() throws IOException {
        try (GameProcess game = new GameProcess(
                        home,
                        "-Xmx64m",
                        "-XX:+UseG1GC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        GrowingGame.class.getName());
                WorldClient client =
                        RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
            Value started = call(client, raw("rewind.start", "{}"));
            assertThat(at(started, "capacity").asLong()).isLessThanOrEqualTo(8 << 20);
            call(client, raw("rewind.start", "{\"megabytes\": 30}"));
            eventually().until(() -> bytes(client) > 20 << 20);
            assertThat(failure(client.call(raw("rewind.save", "{}")))).hasMessageContaining("free memory");

            assertThat(game.ask("grow")).isEqualTo("grown");

            assertThat(bytes(client)).isLessThan(15 << 20);
        }
    }

    private static long bytes(WorldClient client) {
        return at(call(client, raw("rewind.state", "{}")), "bytes").asLong();
    }
}
