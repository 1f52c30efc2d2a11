package dev.espalier.benchmarks.archive;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.EntityId;
import com.artemis.io.JsonArtemisSerializer;
import com.artemis.io.SaveFileFormat;
import com.artemis.managers.WorldSerializationManager;
import com.artemis.utils.IntBag;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.IntStream;

/** Artemis-odb's JSON serializer, without pretty printing. Its one way to load gives fresh handles, as a graft does. */
final class ArtemisSaver implements LevelSaver {
    public static final class Position extends Component {
        public float x;
        public float y;
    }

    public static final class Health extends Component {
        public int hp;
    }

    public static final class Follow extends Component {
        @EntityId
        public int target = -1;
    }

    private final World source = newWorld();
    private World target = newWorld();

    ArtemisSaver(int size) {
        int[] entities = IntStream.range(0, size).map(number -> source.create()).toArray();
        for (int number = 0; number < size; number++) {
            Position position = source.getMapper(Position.class).create(entities[number]);
            position.x = LevelSaver.x(number);
            position.y = LevelSaver.y(number);
            source.getMapper(Health.class).create(entities[number]).hp = LevelSaver.hp(number);
            source.getMapper(Follow.class).create(entities[number]).target = entities[LevelSaver.leader(number, size)];
        }
        source.process();
    }

    private static World newWorld() {
        WorldSerializationManager manager = new WorldSerializationManager();
        World world = new World(new WorldConfiguration().setSystem(manager));
        manager.setSerializer(new JsonArtemisSerializer(world).prettyPrint(false));
        return world;
    }

    private static IntBag all(World world) {
        return world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
    }

    @Override
    public byte[] save() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        source.getSystem(WorldSerializationManager.class).save(out, new SaveFileFormat(all(source)));
        return out.toByteArray();
    }

    @Override
    public void prepareLoad() {
        target = newWorld();
    }

    @Override
    public void load(byte[] bytes) {
        target.getSystem(WorldSerializationManager.class).load(new ByteArrayInputStream(bytes), SaveFileFormat.class);
        target.process();
    }

    @Override
    public long loadedChecksum() {
        IntBag entities = all(target);
        long sum = 0;
        for (int i = 0; i < entities.size(); i++) {
            int leader = target.getMapper(Follow.class).get(entities.get(i)).target;
            sum += LevelSaver.checksum(
                    target.getMapper(Health.class).get(entities.get(i)).hp,
                    target.getMapper(Position.class).get(leader).x);
        }
        return sum;
    }
}
