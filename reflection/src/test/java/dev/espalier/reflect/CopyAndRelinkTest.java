package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.Fixtures.Everything;
import dev.espalier.reflect.Fixtures.Item;
import dev.espalier.reflect.Fixtures.Link;
import dev.espalier.reflect.Fixtures.Node;
import dev.espalier.reflect.Fixtures.Order;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopyAndRelinkTest {
    private final Registry registry = new Registry();
    private final TypeInfo<Everything> type = registry.type(Everything.class);
    private final TypeInfo<Node> nodes = registry.type(Node.class);

    private static long shift(long handle) {
        return handle + 100;
    }

    @Test
    void copyingAndRelinkingAgreeWithMappingTheValue() {
        Random random = new Random(5);
        for (int i = 0; i < 200; i++) {
            Everything all = Fixtures.random(random);
            Value before = type.toValue(all);
            Value shifted = ValueTrees.mapRefs(
                    before, ref -> new Value.Ref(HandleBits.text(shift(HandleBits.parse(ref.target())))));
            Value expected = registry.schema().conform(new Kind.Named(type.name()), shifted);

            assertThat(type.toValue(type.copy(all, CopyAndRelinkTest::shift))).isEqualTo(expected);
            assertThat(type.toValue(all)).isEqualTo(before);
            assertThat(type.toValue(type.copy(all))).isEqualTo(before);
            assertThat(type.relink(all, CopyAndRelinkTest::shift)).isSameAs(all);
            assertThat(type.toValue(all)).isEqualTo(expected);
        }
    }

    @Test
    void aCopySharesOnlyWhatIsOpaque() {
        record Holder(List<Link> links, List<int[]> numbers) {}
        Link shared = new Link(Ref.at(1), new Object());
        Holder original = new Holder(List.of(shared, shared), List.of(new int[] {1}));

        Holder copy = registry.type(Holder.class).copy(original, CopyAndRelinkTest::shift);

        assertThat(copy.numbers().get(0)).isNotSameAs(original.numbers().get(0));
        assertThat(copy.links().get(0))
                .isNotSameAs(shared)
                .isSameAs(copy.links().get(1));
        assertThat(copy.links().get(0).handle).isSameAs(shared.handle);
        assertThat(copy.links().get(0).to).isEqualTo(Ref.at(101));
    }

    @Test
    void aRingOfAHundredThousandIsCopiedAndRelinkedOnce() {
        List<Node> ring = Stream.generate(Node::new).limit(100_000).toList();
        for (int i = 0; i < ring.size(); i++) {
            ring.get(i).next = ring.get((i + 1) % ring.size());
            ring.get(i).owner = Ref.at(1);
        }

        Node copy = nodes.copy(ring.get(0), CopyAndRelinkTest::shift);
        nodes.relink(ring.get(0), CopyAndRelinkTest::shift);

        List<Node> copies =
                Stream.iterate(copy, node -> node.next).limit(ring.size()).toList();
        assertThat(copies.get(ring.size() - 1).next).isSameAs(copy).isNotSameAs(ring.get(0));
        assertThat(Stream.concat(ring.stream(), copies.stream())
                        .map(node -> node.owner)
                        .distinct())
                .containsExactly(Ref.at(101));
    }

    @Test
    void aLostReferenceIsNullInFieldsAndListsAndLeavesSetsAndKeys() {
        Everything all = new Everything();
        all.target = Ref.at(1);
        all.allies = new Ref[] {Ref.at(1), Ref.at(2)};
        all.seen = Set.of(Ref.at(1), Ref.at(2));
        all.guards = Map.of(Ref.at(1), Ref.at(2), Ref.at(2), Ref.at(1));

        type.relink(all, handle -> handle == Ref.at(1).bits() ? 0 : handle);

        assertThat(all.target).isNull();
        assertThat(all.allies).containsExactly(null, Ref.at(2));
        assertThat(all.seen).containsExactly(Ref.at(2));
        assertThat(all.guards).hasSize(1).containsEntry(Ref.at(2), null);
    }

    @Test
    void aTypeWithoutReferencesIsNeverWalked() {
        TypeInfo<Item> items = registry.type(Item.class);
        Item item = new Item("rope", 1);

        assertThat(RegistryInternals.entryOf(items).model().mayHoldReferences()).isFalse();
        assertThat(RegistryInternals.entryOf(registry.type(Order.class)).model().mayHoldReferences())
                .isTrue();
        assertThat(items.relink(item, CopyAndRelinkTest::shift)).isSameAs(item);
    }

    @Test
    void aHookRelinksHandlesThatReflectionCannotSee() {
        record Packed(long handle) {}
        record Holder(List<Packed> all) {}
        TypeInfo<Holder> holders = registry.type(Holder.class);
        assertThat(RegistryInternals.entryOf(holders).model().mayHoldReferences())
                .isFalse();

        registry.configure(Packed.class).relink((packed, links) -> new Packed(links.applyAsLong(packed.handle())));

        assertThat(holders.relink(new Holder(List.of(new Packed(1))), CopyAndRelinkTest::shift)
                        .all())
                .containsExactly(new Packed(101));
    }

    @Test
    void referencesThatACodecWritesAreRelinked() {
        record Packed(long handle) {}
        registry.configure(Packed.class)
                .codec(
                        Kind.Scalar.ENTITY,
                        packed -> new Value.Ref(HandleBits.text(packed.handle())),
                        value -> new Packed(HandleBits.parse(((Value.Ref) value).target())));

        assertThat(registry.type(Packed.class).copy(new Packed(1), CopyAndRelinkTest::shift))
                .isEqualTo(new Packed(101));
    }
}
