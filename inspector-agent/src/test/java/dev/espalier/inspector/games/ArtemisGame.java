package dev.espalier.inspector.games;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.EntityId;
import com.artemis.managers.GroupManager;
import com.artemis.managers.TagManager;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.graphics.g2d.Batch;
import java.util.Arrays;
import java.util.stream.Collectors;

/** An Artemis-odb game with a pooled component, an id as a reference, and a tag. */
public final class ArtemisGame implements Console.Screen {
    public static final class Health extends PooledComponent {
        public int hp = 10;

        @Override
        protected void reset() {
            hp = -1;
        }
    }

    public static final class Follow extends Component {
        @EntityId
        public int target = -1;
    }

    public static final class Squad extends Component {
        @EntityId
        public final IntBag members = new IntBag();

        public Entity leader;
    }

    public static final class Body extends Component {
        public final Messy messy = new Messy();
    }

    public static final class MoveSystem extends IteratingSystem {
        ComponentMapper<Health> health;
        final Batch batch = Console.newBatch();
        boolean hooked;

        MoveSystem() {
            super(Aspect.all(Health.class));
        }

        @Override
        protected boolean checkProcessing() {
            hooked = Console.isHooked();
            return true;
        }

        @Override
        protected void begin() {
            Console.moves++;
        }

        @Override
        protected void process(int entity) {
            if (Console.poisoned && health.get(entity).hp == 5) {
                health.get(entity).hp = -3;
            }
        }

        @Override
        protected void inserted(int entity) {
            hear("came ", entity);
        }

        @Override
        protected void removed(int entity) {
            hear("went ", entity);
        }

        private void hear(String what, int entity) {
            Health its = health.get(entity);
            if (its != null && its.hp == 666) {
                throw new IllegalStateException("cursed");
            }
            Console.HEARD.add(what
                    + (its == null ? "?" : Integer.toString(its.hp))
                    + (world.getMapper(Follow.class).has(entity) ? " following" : ""));
        }
    }

    public static final class RenderSystem extends IteratingSystem {
        RenderSystem() {
            super(Aspect.all(Health.class));
        }

        @Override
        protected void begin() {
            Console.renders++;
            world.getSystem(MoveSystem.class).batch.begin();
        }

        @Override
        protected void process(int entity) {
            Console.draw(world.getMapper(Health.class).get(entity).hp);
        }

        @Override
        protected void end() {
            world.getSystem(MoveSystem.class).batch.end();
        }
    }

    private final World world = new World(new WorldConfigurationBuilder()
            .with(new TagManager(), new GroupManager(), new MoveSystem(), new RenderSystem())
            .build());
    private final ComponentMapper<Health> health = world.getMapper(Health.class);
    private final ComponentMapper<Follow> follow = world.getMapper(Follow.class);

    public static void main(String[] args) throws InterruptedException {
        Console console = new Console(ArtemisGame::new);
        while (console.frame()) {
            Thread.sleep(2);
        }
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public void frame() {
        world.process();
    }

    private int[] all(Aspect.Builder aspect) {
        IntBag ids = world.getAspectSubscriptionManager().get(aspect).getEntities();
        return Arrays.copyOf(ids.getData(), ids.size());
    }

    private int create(int hp) {
        int id = world.create();
        health.create(id).hp = hp;
        return id;
    }

    @Override
    public void populate() {
        Arrays.stream(all(Aspect.all())).forEach(world::delete);
        world.getSystem(TagManager.class).unregister("player");
        int hero = create(40);
        world.edit(hero).create(Body.class);
        world.getSystem(TagManager.class).register("player", hero);
        world.getSystem(GroupManager.class).add(world.getEntity(hero), "heroes");
        follow.create(create(5)).target = hero;
        world.getMapper(Squad.class);
    }

    @Override
    public void replace(int hp) {
        Arrays.stream(all(Aspect.all(Health.class)))
                .filter(id -> health.get(id).hp == hp)
                .forEach(world::delete);
        world.process();
        create(99);
    }

    @Override
    public void spawn(int count) {
        for (int i = 0; i < count; i++) {
            create(1);
        }
    }

    @Override
    public String census() {
        return Arrays.stream(all(Aspect.all(Health.class)))
                .mapToObj(id -> health.get(id).hp + (follow.has(id) ? ">" + hpOf(follow.get(id).target) : ""))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private String hpOf(int id) {
        return id >= 0 && health.has(id) ? Integer.toString(health.get(id).hp) : "nobody";
    }

    @Override
    public String fact(String name) {
        Entity player = world.getSystem(TagManager.class).getEntity("player");
        return switch (name) {
            case "entities" -> Integer.toString(all(Aspect.all()).length);
            case "switch" -> Boolean.toString(world.getSystem(MoveSystem.class).isEnabled());
            case "hooked" -> Boolean.toString(world.getSystem(MoveSystem.class).hooked);
            case "body" -> player.getComponent(Body.class).messy.toString();
            case "player" ->
                hpOf(player.getId()) + " " + world.getSystem(GroupManager.class).isInGroup(player, "heroes");
            case "squad" -> {
                Squad squad = player.getComponent(Squad.class);
                yield hpOf(squad.leader.getId()) + " " + hpOf(squad.members.get(0));
            }
            default -> {
                world.dispose();
                yield "disposed";
            }
        };
    }
}
