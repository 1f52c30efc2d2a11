package dev.espalier.inspector.internal.engines.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.DelayedComponentRemoval;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.Transient;
import com.artemis.link.EntityLinkManager;
import com.artemis.managers.GroupManager;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TagManager;
import com.artemis.managers.UuidEntityManager;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.scenes.scene2d.Actor;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.service.PackJob;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.engines.artemis.ArtemisAdapter;
import dev.espalier.inspector.levels.ArtemisLevels;
import dev.espalier.inspector.levels.LoadedLevel;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Patches and packs on a world with all of Artemis's managers, with no agent between. */
class ArtemisEditsTest {
    public static final class Squad extends Component {
        @EntityId
        public int boss = -1;

        @EntityId
        public IntBag crew = new IntBag();

        public Entity leader;
        public Bag<Entity> pals = new Bag<>();
    }

    @DelayedComponentRemoval
    public static final class Loot extends PooledComponent {
        public final List<String> items = new ArrayList<>();

        @Override
        protected void reset() {
            items.clear();
        }
    }

    @Transient
    public static final class Drawn extends Component {
        public int handle;
    }

    public static final class Widget extends Component {
        public Actor actor;
    }

    public static final class Tags extends TagManager {}

    public static final class WidgetSystem extends IteratingSystem {
        WidgetSystem() {
            super(Aspect.all(Widget.class, Loot.class));
        }

        @Override
        protected void process(int entity) {}

        @Override
        protected void removed(int entity) {
            world.getMapper(Widget.class).get(entity).actor.remove();
        }
    }

    private final World game = newWorld();
    private final Entity hero = game.createEntity();
    private final Entity other = game.createEntity();
    private final Squad squad = other.edit().create(Squad.class);
    private final Loot loot = hero.edit().create(Loot.class);
    private ForeignWorld world;
    private String it;

    private static World newWorld() {
        return new World(new WorldConfigurationBuilder()
                .with(new Tags(), new GroupManager(), new PlayerManager(), new UuidEntityManager())
                .with(new EntityLinkManager(), new WidgetSystem())
                .build());
    }

    @BeforeEach
    void populate() {
        loot.items.add("key");
        hero.edit().create(Drawn.class).handle = 77;
        game.getSystem(Tags.class).register("player", hero);
        game.getSystem(GroupManager.class).add(hero, "allies");
        game.getSystem(PlayerManager.class).setPlayer(hero, "one");
        squad.boss = hero.getId();
        squad.leader = hero;
        for (Entity member : List.of(hero, other)) {
            squad.crew.add(member.getId());
            squad.pals.add(member);
        }
        game.process();
        world = ForeignWorld.following(roster -> new ArtemisAdapter(game, roster, false));
        world.endFrame();
        it = HandleBits.text(world.entities().next(hero.getId()));
    }

    private List<Edit> apply(List<Edit> edits) {
        List<Edit> undo = PatchApplier.apply(world, edits, false).undo();
        game.process();
        return undo;
    }

    @Test
    void undoGivesBackLinksAndAllThatTheManagersKnew() {
        UUID uuid = game.getSystem(UuidEntityManager.class).getUuid(hero);
        List<Edit> undo = apply(List.of(Edit.destroy(it)));
        assertThat(squad.boss).isEqualTo(-1);

        apply(undo);

        assertThat(squad.boss).isEqualTo(hero.getId());
        assertThat(squad.leader).isSameAs(hero);
        assertThat(Arrays.copyOf(squad.crew.getData(), squad.crew.size())).containsExactly(0, 1);
        assertThat(squad.pals).containsExactly(hero, other);
        assertThat(game.getSystem(UuidEntityManager.class).getEntity(uuid)).isSameAs(hero);
        assertThat(game.getSystem(Tags.class).getEntity("player")).isSameAs(hero);
        assertThat(game.getSystem(GroupManager.class).getEntities("allies")).containsExactly(hero);
        assertThat(game.getSystem(PlayerManager.class).getEntitiesOfPlayer("one"))
                .containsExactly(hero);
    }

    @Test
    void aLinkThatTheGameHasPointedElsewhereStays() {
        List<Edit> undo = apply(List.of(Edit.destroy(it)));
        squad.boss = other.getId();

        apply(undo);

        assertThat(squad.boss).isEqualTo(other.getId());
    }

    @Test
    void aPooledComponentComesBackAsTheVeryObject() {
        for (Edit edit : List.of(Edit.destroy(it), Edit.remove(it, "Loot"))) {
            apply(apply(List.of(edit)));

            assertThat(hero.getComponent(Loot.class)).isSameAs(loot);
            assertThat(loot.items).containsExactly("key");
        }
        hero.edit().remove(Loot.class);
        game.process();

        assertThat(loot.items).as("the game's own removals are pooled as ever").isEmpty();
    }

    @Test
    void aDuplicateJoinsTheGroupsAndLeavesTheTag() {
        apply(List.of(Edit.duplicate(List.of(it))));

        assertThat(game.getSystem(GroupManager.class).getEntities("allies")).hasSize(2);
        assertThat(game.getSystem(Tags.class).getEntity("player")).isSameAs(hero);
    }

    @Test
    void aComponentStaysIfASystemMightFreeWhatAnotherHolds() {
        hero.edit().create(Widget.class).actor = new Actor();
        game.process();
        world.endFrame();

        assertThatThrownBy(() -> apply(List.of(Edit.remove(it, "Loot"))))
                .hasMessageContaining("may free when Loot is removed");
        apply(List.of(Edit.remove(it, "Drawn")));
    }

    @Test
    void aPackFollowsArtemissOwnRules() {
        PackJob pack = new PackJob(new WorldPack("scene", null, false, null));
        pack.step(world, Long.MAX_VALUE);
        byte[] scene = pack.finish().bytes();
        World next = newWorld();
        World bare = new World();
        List<LoadedLevel<Integer>> levels = new ArrayList<>();
        for (World target : List.of(next, bare)) {
            List.of(Squad.class, Loot.class).forEach(target::getMapper);
            levels.add(ArtemisLevels.load(target, ArchiveSource.of(new ByteArrayInputStream(scene), "s.scene.json")));
        }
        Entity player = next.getEntity(levels.get(0).named("player"));

        assertThat(new String(scene, UTF_8)).doesNotContain("Drawn").contains("\"name\": \"Squad\"");
        assertThat(next.getSystem(Tags.class).getEntity("player")).isSameAs(player);
        assertThat(next.getSystem(GroupManager.class).getEntities("allies")).containsExactly(player);
        assertThat(next.getSystem(PlayerManager.class).getPlayer(player)).isEqualTo("one");
        assertThat(levels.get(0).warnings()).isEmpty();
        assertThat(levels.get(1).warnings().toString()).contains("ArtemisTag", "ArtemisGroups", "ArtemisPlayer");
    }
}
