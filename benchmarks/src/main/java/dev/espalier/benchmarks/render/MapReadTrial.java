package dev.espalier.benchmarks.render;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.editor.scene.LevelImporter;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Reads one map from its file until its cells can be asked for: into a world, and into a {@link TiledMap}. */
public final class MapReadTrial {
    private static final int RUNS = 60;

    private MapReadTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            Path folder = Path.of(Objects.requireNonNull(System.getenv("ESPALIER_HOME")));
            int cells = (int) Math.sqrt(trial.size());
            HeadlessApplication application = new HeadlessApplication(new ApplicationAdapter() {});
            // The loader makes a texture, which takes no time here.
            Gdx.gl = (GL20) Proxy.newProxyInstance(
                    GL20.class.getClassLoader(),
                    new Class<?>[] {GL20.class},
                    (gl, method, arguments) -> method.getReturnType() == int.class ? 1 : null);
            Gdx.gl20 = Gdx.gl;
            for (String encoding : MapReadGroup.ENCODINGS) {
                Path map = BenchmarkMap.write(folder, cells, 1, encoding.equals("zlib"));
                time(trial, MapReadGroup.task(MapReadGroup.OURS, encoding), () -> ours(map, cells - 1));
                time(trial, MapReadGroup.task(MapReadGroup.PEER, encoding), () -> peer(map, cells - 1));
            }
            application.exit();
        });
    }

    private static boolean ours(Path map, int last) {
        try (World world = LevelImporter.read(map).open("map", List.of()).world()) {
            List<Tile> corner = new ArrayList<>();
            world.each(TileLayer.class, layer -> corner.addAll(layer.get(last, last)));
            return !corner.isEmpty();
        }
    }

    private static boolean peer(Path file, int last) {
        TiledMap map = new TmxMapLoader(Gdx.files::absolute).load(file.toString());
        map.dispose();
        return ((TiledMapTileLayer) map.getLayers().get(0)).getCell(last, 0) != null;
    }

    /** The median of the later half of the runs, when both are compiled. */
    private static void time(BenchmarkTrial trial, String task, BooleanSupplier read) {
        if (!trial.wants(task)) {
            return;
        }
        LongSupplier clock = BenchmarkTrial.CPU_CLOCK
                ? ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime
                : System::nanoTime;
        long[] nanos = new long[trial.times(RUNS)];
        for (int run = 0; run < nanos.length; run++) {
            long start = clock.getAsLong();
            BenchmarkTrial.check(read.getAsBoolean(), task + " did not read the map");
            nanos[run] = clock.getAsLong() - start;
        }
        Arrays.sort(nanos, nanos.length / 2, nanos.length);
        trial.report(task, nanos[nanos.length * 3 / 4] / 1e6);
    }
}
