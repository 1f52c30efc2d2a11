package dev.espalier.inspector.games;

import com.artemis.Aspect;
import com.artemis.WorldConfiguration;
import com.artemis.systems.IteratingSystem;
import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.Family;
import com.badlogic.gdx.Game;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.Timer;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.EachFrame;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.WorldCfgKt;
import com.sun.management.ThreadMXBean;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.View1;
import dev.espalier.ecs.World;
import dev.espalier.ecs.WorldSystem;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A libGDX application that ticks a world of each engine, and counts what is run of its own code. */
public final class ObjectsGame extends Game {
    public static final int MANY = 1_000_000;

    static final String TITLE = "objects";
    static int difficulty = 2;
    static int unaskedCalls;
    static String initialised = "";

    /** It is loaded, and never initialised. */
    static final class Dormant {
        static int secret = 7;

        static {
            initialised += "Dormant";
        }

        static void wake() {}
    }

    enum Unused {
        ONLY;

        static {
            initialised += "Unused";
        }
    }

    interface State {}

    enum Mood implements State {
        CALM,
        ANGRY
    }

    record Limits(int low, int high) {}

    /** Notices any of its methods being called. */
    static final class Touchy implements Comparable<Touchy> {
        final Object other = new Object();
        int count = 1;

        @Override
        public String toString() {
            return "call " + unaskedCalls++;
        }

        @Override
        public int hashCode() {
            unaskedCalls++;
            return 1;
        }

        @Override
        public boolean equals(Object object) {
            unaskedCalls++;
            return object == this;
        }

        @Override
        public int compareTo(Touchy object) {
            unaskedCalls++;
            return 0;
        }
    }

    static final class TouchyList extends AbstractList<Touchy> {
        @Override
        public Touchy get(int index) {
            unaskedCalls++;
            return new Touchy();
        }

        @Override
        public int size() {
            unaskedCalls++;
            return 1;
        }
    }

    static final class Traps {
        final Touchy plain = new Touchy();
        final List<Touchy> own = new TouchyList();
        final List<Touchy> wrapped = Collections.unmodifiableList(own);
        final List<Touchy> wrappedPlain = Collections.unmodifiableList(new ArrayList<>(List.of(plain)));
        final Map<Touchy, Touchy> hashed = new HashMap<>(Map.of(plain, plain));
        final Set<Touchy> sorted = new TreeSet<>(List.of(plain));
        final ObjectSet<Touchy> gdxSet = ObjectSet.with(plain);
        final Optional<Touchy> optional = Optional.of(plain);
        final RuntimeException failure = new IllegalStateException() {
            @Override
            public String getMessage() {
                return "call " + unaskedCalls++;
            }
        };
    }

    static final class Crowd {
        final int[] array = new int[MANY];
        final List<Object> list = new ArrayList<>(Collections.nCopies(MANY, TITLE));
        final Array<Object> gdxArray = new Array<>(list.toArray());
        final Map<Integer, Object> map = new HashMap<>();
        final IntMap<Object> gdxMap = new IntMap<>();

        Crowd() {
            for (int i = 0; i < MANY; i++) {
                array[i] = i;
                map.put(i, TITLE);
                gdxMap.put(i, TITLE);
            }
        }
    }

    static final class Countdown extends Timer.Task {
        int left = 3;

        @Override
        public void run() {}
    }

    public static final class Unit implements Component {
        public int hp = 10;
        public final Countdown countdown = new Countdown();
    }

    public static final class Frozen implements Component {}

    public static final class Spark extends com.artemis.Component {}

    static final class AshleyRules extends EntitySystem {
        final Family family = Family.all(Unit.class).exclude(Frozen.class).get();
        float speed = 1.5f;
        State state = Mood.CALM;

        @Override
        public void update(float seconds) {
            Objects.requireNonNull(state);
        }
    }

    static final class ArtemisRules extends IteratingSystem {
        float speed = 1.5f;

        ArtemisRules() {
            super(Aspect.all(Spark.class));
        }

        @Override
        protected void process(int entity) {}
    }

    static final class EspalierRules implements WorldSystem {
        float speed = 1.5f;
        View1<Limits> view;

        @Override
        public void subscribe(World world, Inbox inbox) {
            view = world.view(Limits.class).where(Filter.none(Frozen.class));
        }
    }

    public static final class Ember implements com.github.quillraven.fleks.Component<Ember> {
        static final ComponentType<Ember> TYPE = new ComponentType<>() {};

        @Override
        public ComponentType<Ember> type() {
            return TYPE;
        }
    }

    static final class FleksRules extends IntervalSystem {
        final com.github.quillraven.fleks.Family family;
        float speed = 1.5f;

        FleksRules(com.github.quillraven.fleks.World world) {
            super(EachFrame.INSTANCE, true, world);
            family = world.family(new FamilyDefinition().all(Ember.TYPE));
            world.entity((context, entity) -> {
                context.plusAssign(entity, List.of(new Ember()));
                return kotlin.Unit.INSTANCE;
            });
        }

        @Override
        public void onTick() {}
    }

    static final class Level extends ScreenAdapter {
        final Engine ashley = new Engine();
        final com.artemis.World artemis = new com.artemis.World(new WorldConfiguration().setSystem(new ArtemisRules()));
        final World espalier = new World();
        final com.github.quillraven.fleks.World fleks =
                WorldCfgKt.configureWorld(8, configuration -> kotlin.Unit.INSTANCE);
        final OrthographicCamera camera = new OrthographicCamera(20, 10);
        final com.badlogic.gdx.physics.box2d.World physics =
                new com.badlogic.gdx.physics.box2d.World(new Vector2(0, -10), true);
        final Body crate = physics.createBody(new BodyDef());
        final Body freed = physics.createBody(new BodyDef());
        final Map<Mood, Integer> scores = new HashMap<>(Map.of(Mood.CALM, 1, Mood.ANGRY, 2));
        final Array<String> names = Array.with("a", "b");
        final Vector2 wind = new Vector2(1, 2);
        final Color tint = Color.WHITE;
        final Traps traps = new Traps();
        final Crowd crowd = new Crowd();
        Limits limits = new Limits(1, 9);
        Entity hero;

        Level() {
            ashley.addSystem(new AshleyRules());
            espalier.systems().add("EspalierRules", new EspalierRules());
            fleks.add(new FleksRules(fleks));
            hero = spawn(40);
            physics.destroyBody(freed);
        }

        @Override
        public void render(float seconds) {
            ashley.update(seconds);
            artemis.process();
            espalier.tick();
            fleks.update(seconds);
            physics.step(0, 1, 1);
        }

        private Entity spawn(int hp) {
            Unit unit = new Unit();
            unit.hp = hp;
            Entity entity = new Entity().add(unit);
            ashley.addEntity(entity);
            return entity;
        }

        @SuppressWarnings("ReferenceEquality") // It must be given the very object.
        String describe(Mood mood, Vector2 at, Entity entity, Touchy touchy) {
            return mood + " " + at.x + " " + entity.getComponent(Unit.class).hp + " " + (touchy == traps.plain);
        }

        String scale(int by) {
            return "int";
        }

        String scale(float by) {
            return "float";
        }

        void use(Unused unused) {}

        long allocated() {
            return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
        }

        @SuppressWarnings("DoNotCallSuggester") // The tests call it to see it throw.
        void explode() {
            throw new AssertionError("boom");
        }

        /** The game's own view of what the tests edit. */
        String facts() {
            return ashley.getSystem(AshleyRules.class).speed + " " + artemis.getSystem(ArtemisRules.class).speed + " "
                    + wind + " " + names + " "
                    + scores.get(Mood.ANGRY) + " " + limits.high() + " " + difficulty + " " + physics.getGravity().y
                    + " " + crate.getPosition().x + " "
                    + Math.round(camera.view.val[12]) + " " + hero.getComponent(Unit.class).countdown.left;
        }
    }

    @Override
    public void create() {
        setScreen(new Level());
        unaskedCalls = 0;
        System.out.println("ready with " + Dormant.class.getSimpleName());
    }

    static int twice(int number) {
        return 2 * number;
    }

    public static void main(String[] args) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        HeadlessApplicationConfiguration configuration = new HeadlessApplicationConfiguration();
        configuration.updatesPerSecond = 200;
        new HeadlessApplication(new ObjectsGame(), configuration);
        System.in.readAllBytes();
        System.exit(0);
    }
}
