package dev.espalier.benchmarks.inspector;

import com.badlogic.ashley.core.Engine;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntMap;
import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.FieldPath;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Times opening an object and each of its collections, where those are large and where they are small. */
public final class ObjectOpeningTrial {
    private static final int FEW = 100;
    private static final int PAGE_ROWS = 50;
    private static final List<String> PARTS = List.of("", ".list", ".array", ".map", ".intMap");

    private ObjectOpeningTrial() {}

    /** Each collection has the same objects. */
    static final class Crowd {
        final List<Vector2> list = new ArrayList<>();
        final Array<Vector2> array = new Array<>();
        final Map<Integer, Vector2> map = new HashMap<>();
        final IntMap<Vector2> intMap = new IntMap<>();

        Crowd(int size) {
            for (int i = 0; i < size; i++) {
                Vector2 item = new Vector2(i, i);
                list.add(item);
                array.add(item);
                map.put(i, item);
                intMap.put(i, item);
            }
        }
    }

    /** A headless game that does nothing but tick an empty world and hold two crowds. */
    public static final class CrowdedGame extends ApplicationAdapter {
        final Engine engine = new Engine();
        final Crowd small = new Crowd(FEW);
        final Crowd large;

        private CrowdedGame(int size) {
            large = new Crowd(size);
        }

        @Override
        public void render() {
            engine.update(0);
        }

        long processorTime() {
            return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        }

        public static void main(String[] args) throws IOException {
            HeadlessApplicationConfiguration fast = new HeadlessApplicationConfiguration();
            fast.updatesPerSecond = 500;
            HeadlessApplication application = new HeadlessApplication(new CrowdedGame(Integer.parseInt(args[0])), fast);
            System.out.println(InspectedGameProcess.MARK + 0);
            System.in.readAllBytes();
            application.exit();
        }
    }

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            try (InspectedGameProcess game =
                    new InspectedGameProcess(CrowdedGame.class, List.of(Integer.toString(trial.size())))) {
                game.ask("ready", 0);
                try (WorldClient client = RemoteClient.connect(game.loadAgent())) {
                    int rounds = trial.times(200);
                    long[] small = new long[rounds];
                    long[] large = new long[rounds];
                    for (int round = 0; round < rounds; round++) {
                        small[round] = open(client, "small");
                        large[round] = open(client, "large");
                    }
                    trial.report(InspectorGroup.OPEN_SMALL, new BenchmarkSamples(Arrays.stream(small)).median() / 1e3);
                    trial.report(InspectorGroup.OPEN, new BenchmarkSamples(Arrays.stream(large)).median() / 1e3);
                }
            }
        });
    }

    /** The nanoseconds of the game thread's processor time. */
    private static long open(WorldClient client, String crowd) {
        long start = processorTime(client);
        int rows = 0;
        for (String part : PARTS) {
            ObjectGet page = new ObjectGet("game", FieldPath.parse(crowd + part), 0, PAGE_ROWS);
            rows += HeadlessWindowDriver.await(client.call(page)).children().size();
        }
        BenchmarkTrial.check(rows == (PARTS.size() - 1) * (PAGE_ROWS + 1), "the pages had " + rows + " rows");
        return processorTime(client) - start;
    }

    private static long processorTime(WorldClient client) {
        return HeadlessWindowDriver.await(
                        client.call(new ObjectCall("game", FieldPath.root(), "processorTime", List.of())))
                .result()
                .asLong();
    }
}
