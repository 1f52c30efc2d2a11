package dev.espalier.inspector.games;

import com.artemis.Aspect;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.WorldCfgKt;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.inspector.levels.ArtemisLevels;
import dev.espalier.inspector.levels.AshleyLevels;
import dev.espalier.inspector.levels.FleksLevels;
import dev.espalier.inspector.levels.LevelArt;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kotlin.Unit;

/** Loads one scene into a world of each engine, and answers each line of its input between two frames. */
public final class LevelGame extends ApplicationAdapter {
    /** A component of all three engines. */
    public static final class Crate extends com.artemis.Component
            implements com.badlogic.ashley.core.Component, com.github.quillraven.fleks.Component<Crate> {
        static final ComponentType<Crate> TYPE = new ComponentType<>() {};
        public int weight;
        public TextureRegion look;
        public Label label;

        @Override
        public ComponentType<Crate> type() {
            return TYPE;
        }

        @Override
        public String toString() {
            return weight + (look == Assets.atlas.findRegion("lid") ? "lid" : "") + (label == null ? "" : label.text);
        }
    }

    /** What several crates can share. */
    public static final class Label {
        public String text = "";
    }

    /** No field of the application leads here. */
    static final class Assets {
        static TextureAtlas atlas;

        private Assets() {}
    }

    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final PooledEngine ashley = new PooledEngine();
    private final com.artemis.World artemis = new com.artemis.World();
    private final com.github.quillraven.fleks.World fleks = WorldCfgKt.configureWorld(8, it -> Unit.INSTANCE);
    private final List<TiledMap> maps = new ArrayList<>();
    private final Path scene;
    private int answers;

    private LevelGame(Path scene) {
        this.scene = scene;
    }

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            System.exit(1);
        });
        LevelGame game = new LevelGame(Path.of(args[0]));
        HeadlessApplication application = new HeadlessApplication(game);
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(game.lines::add);
        application.exit();
    }

    @Override
    public void create() {
        Gdx.gl = Gdx.gl20 = (GL20) Proxy.newProxyInstance(
                GL20.class.getClassLoader(),
                new Class<?>[] {GL20.class},
                (gl, method, arguments) -> method.getReturnType() == int.class ? 1 : null);
        Assets.atlas = new TextureAtlas();
        Assets.atlas.addRegion(
                "lid",
                new Texture(Gdx.files.absolute(scene.resolveSibling("sheet.png").toString())),
                0,
                0,
                8,
                8);
        LevelArt.searchIn(Assets.class);
        ArchiveSource source = ArchiveSource.of(scene);
        String own = LevelGame.class.getPackageName();
        var inAshley = AshleyLevels.load(ashley, source, own);
        var inArtemis = ArtemisLevels.load(artemis, source, own);
        var inFleks = FleksLevels.load(fleks, source, own);
        List.of(inAshley, inArtemis, inFleks).forEach(level -> maps.add(level.tiledMap()));
        // Each engine gives the marker's id or object to the next entity.
        ashley.removeEntity(inAshley.named("Marker"));
        artemis.delete(inArtemis.named("Marker"));
        artemis.process();
        fleks.minusAssign(inFleks.named("Marker"));
        ashley.addEntity(ashley.createEntity());
        artemis.create();
        fleks.entity((context, entity) -> Unit.INSTANCE);
    }

    @Override
    public void render() {
        ashley.update(0);
        artemis.process();
        fleks.update(0);
        if (lines.poll() != null) {
            System.out.println("answer " + ++answers + ": " + census() + ";");
        }
    }

    /** For each engine its crates, and the first tile of its map. */
    private String census() {
        List<List<Object>> crates = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        ashley.getEntities().forEach(entity -> crates.get(0).add(entity.getComponent(Crate.class)));
        var ids = artemis.getAspectSubscriptionManager()
                .get(Aspect.all(Crate.class))
                .getEntities();
        for (int i = 0; i < ids.size(); i++) {
            crates.get(1).add(artemis.getMapper(Crate.class).get(ids.get(i)));
        }
        fleks.snapshot().values().forEach(each -> crates.get(2).addAll(each.getComponents()));
        return IntStream.range(0, 3)
                .mapToObj(engine -> crates.get(engine).stream()
                                .filter(Objects::nonNull)
                                .map(Object::toString)
                                .sorted()
                                .toList()
                        + "@"
                        + ((TiledMapTileLayer) maps.get(engine).getLayers().get("Floor"))
                                .getCell(0, 0)
                                .getTile()
                                .getTextureRegion()
                                .getRegionX())
                .collect(Collectors.joining(" "));
    }
}
