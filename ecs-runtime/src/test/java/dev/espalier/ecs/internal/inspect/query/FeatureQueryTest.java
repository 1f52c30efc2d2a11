package dev.espalier.ecs.internal.inspect.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.arrays.IntArray;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.kinds.EntityKind;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeatureQueryTest {
    record Likes(int amount) {}

    record Eats() {}

    record Apples() {}

    record Limit(int hp) {}

    record Life(int hp) {}

    record Wolf() implements EntityKind {}

    static final class Scores extends IntArray {}

    private final World world = new World();

    FeatureQueryTest() {
        Storage.of(world).useColumns(Life.class);
        Relations relations = Relations.of(world);
        Entity ann = world.spawn(new Life(5), new Scores()).rename("Ann").entity();
        Entity bob = world.spawn(new Life(50)).rename("Bob B").under(ann).entity();
        Entity wolf = world.entity(Kinds.of(world).create(new Wolf(), new Scores()))
                .rename("Wolf")
                .entity();
        world.get(wolf, Scores.class).addAll(new int[] {1, 8});
        relations.put(ann, Pair.of(Likes.class, bob), new Likes(9));
        relations.put(bob, Pair.of(Likes.class, wolf), new Likes(1));
        relations.add(wolf, Pair.of(Eats.class, Apples.class));
        relations.add(wolf, Pair.of(ann, bob));
        world.global(Limit.class, "easy").put(new Limit(10));
        Clusters.of(world).assign(bob, "cave");
        world.global(Limit.class).put(new Limit(1));
        world.apply(List.of(Edit.disable("/Wolf"), Edit.disable("/Ann", "Life")));
    }

    private String names(String expr) {
        var job = QueryJob.of(new WorldQuery(expr, 0, 100, null));
        assertThat(job.step(WorldInternals.inside(world), Long.MAX_VALUE)).isTrue();
        return job.finish().rows().stream()
                .map(row -> row.name().substring(0, 1))
                .collect(Collectors.joining());
    }

    @Test
    void aRelationOrAKindThatIsWrittenAsAComponentGetsTheRightForm() {
        assertThatThrownBy(() -> names("Life, Likes")).hasMessageContainingAll("column 7", "write Likes(*)");
        assertThatThrownBy(() -> names("Likes.amount > 2")).hasMessageContaining("write Likes(*)");
        assertThatThrownBy(() -> names("Wolf")).hasMessageContaining("write kind == Wolf");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '^', textBlock = """
            Likes(*) -> AB
            !Likes(*) -> W
            Likes(/Ann/Bob B ) -> A
            Likes(this, "/Wolf") -> B
            *(/Ann/Bob B) -> AW
            *(*), Life -> AB
            Eats(Apples) -> W
            *(Apples) || Likes(/Wolf) -> BW
            /Ann(*) -> W
            Likes(*, this) -> BW
            *(/Ann, this) -> B
            Likes(*).amount > 2 -> A
            Likes(*).amount > Limit#.hp -> A
            ChildOf(/Ann) -> B
            ChildOf(*, this) -> A
            ChildOf(/Ann/Bob B, this) -> A
            kind == Wolf -> W
            kind != Wolf -> AB
            kind == null -> AB
            disabled -> W
            !prefab, !unloaded -> ABW
            cluster == "cave" -> B
            disabled(Life) -> A
            Life, !disabled(Life) -> B
            Scores[1] == 8 -> W
            Scores[*] > 7 -> W
            Scores.length == 0 -> A
            Scores.items.length > 0 -> W
            Life.hp < Limit#easy.hp -> A
            Limit#easy.hp == 10, Life -> AB
            !Limit#hard -> ABW
            entity == /Wolf || entity == /Ann -> AW
            """)
    void everyFeatureCanBeNamed(String expr, String expected) {
        assertThat(names(expr)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '^', textBlock = """
            Liks(*) -> did you mean Likes?
            Likes(/Nobody) -> column 7
            Likes(*, *) -> (source, this)
            Likes(Apples, this) -> an entity or *
            Likes(*).amout > 2 -> did you mean amount?
            Likes(*).amount -> a test
            Life.hp < Limit#hard.hp -> Limit#hard is not set
            Life.hp < Limit#easy -> one field
            Life[*] > 1 -> has no items
            kind -> a test
            """)
    void aMistakeIsExplained(String expr, String expected) {
        assertThatThrownBy(() -> names(expr)).isInstanceOf(EcsException.class).hasMessageContaining(expected);
    }
}
