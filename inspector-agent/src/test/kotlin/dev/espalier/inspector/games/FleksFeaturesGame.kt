package dev.espalier.inspector.games

import com.badlogic.gdx.scenes.scene2d.Actor
import com.github.quillraven.fleks.Component
import com.github.quillraven.fleks.ComponentType
import com.github.quillraven.fleks.DefaultEntityProvider
import com.github.quillraven.fleks.Entity
import com.github.quillraven.fleks.EntityProvider
import com.github.quillraven.fleks.EntityTag
import com.github.quillraven.fleks.EntityTags
import com.github.quillraven.fleks.Fixed
import com.github.quillraven.fleks.IntervalSystem
import com.github.quillraven.fleks.IteratingSystem
import com.github.quillraven.fleks.World
import com.github.quillraven.fleks.World.Companion.family
import com.github.quillraven.fleks.collection.EntityBag
import com.github.quillraven.fleks.collection.MutableEntityBag
import com.github.quillraven.fleks.componentTypeOf
import com.github.quillraven.fleks.configureWorld
import com.github.quillraven.fleks.entityTagOf
import java.lang.management.ManagementFactory

private val STUNNED = entityTagOf()

/** A game with what only Fleks and Kotlin have. It has an entity provider of its own. */
internal class FleksFeaturesGame : Console.Screen {
    enum class Side : EntityTags by entityTagOf() {
        FRIEND,
        FOE,
    }

    data object Visible : EntityTag()

    /** Has no constructor without arguments. */
    data class Name(val text: String, var nickname: String? = null, var title: String = "") : Component<Name> {
        override fun type() = Name

        companion object : ComponentType<Name>()
    }

    data class Picture(val behind: Boolean = false, var path: String = "") : Component<Picture> {
        override fun type() = if (behind) Background else Foreground

        companion object {
            val Background = componentTypeOf<Picture>()
            val Foreground = componentTypeOf<Picture>()
        }
    }

    abstract class Weapon : Component<Weapon> {
        override fun type() = Weapon

        companion object : ComponentType<Weapon>()
    }

    class Sword(var edge: Int = 1) : Weapon()

    class Bow(var range: Int = 9) : Weapon()

    class Links(var boss: Entity = Entity.NONE, var pet: Entity? = null) : Component<Links> {
        var seen: EntityBag = MutableEntityBag()
        val path = mutableListOf<Entity>()

        override fun type() = Links

        companion object : ComponentType<Links>()
    }

    /** Its hooks read a component whose type has a higher id, and it leaves an entity behind when it is removed. */
    class Loot(var drops: Boolean = false) : Component<Loot> {
        lateinit var owner: String

        override fun type() = Loot

        override fun World.onAdd(entity: Entity) {
            owner = entity[Name].text
            Console.HEARD += "loot of $owner"
        }

        override fun World.onRemove(entity: Entity) {
            Console.HEARD += "no loot"
            if (drops) entity { it += Name("coin") }
        }

        companion object : ComponentType<Loot>()
    }

    class Shown(val actor: Actor) : Component<Shown> {
        override fun type() = Shown

        companion object : ComponentType<Shown>()
    }

    /** Only a family mentions this and the next. */
    class Wound(var depth: Int = 2) : Component<Wound> {
        override fun type() = Wound

        companion object : ComponentType<Wound>()
    }

    data object Dazed : EntityTag()

    class FixedSystem : IntervalSystem(Fixed(1 / 32f)) {
        override fun onTick() {
            Console.moves++
        }

        override fun onEnable() {
            Console.HEARD += "enabled"
        }

        override fun onDisable() {
            Console.HEARD += "disabled"
        }
    }

    /** Removes the doomed while it iterates, which Fleks defers. */
    class RenderSystem : IteratingSystem(family { all(Name) }) {
        override fun onTickEntity(entity: Entity) {
            if (entity[Name].title == "doomed") entity.remove()
            if (entity[Name].title == "invisible") Console.draw(404)
        }
    }

    class OwnProvider(world: World) : EntityProvider by DefaultEntityProvider(world, 4)

    init {
        check(Loot.id < Name.id)
    }

    private val world =
        configureWorld(entityCapacity = 2) {
            entityProvider { OwnProvider(this) }
            families { onRemove(family { all(Shown, Visible) }) { it[Shown].actor.remove() } }
            systems {
                add(FixedSystem())
                add(RenderSystem())
            }
        }

    private val marked = entityTagOf()

    private val hurt = world.family { all(Wound, Dazed) }

    override fun world() = world

    override fun frame() = world.update(1 / 64f)

    override fun populate() {
        world.removeAll()
        val knight =
            world.entity {
                it += Name("knight")
                it += Side.FRIEND
                it += Visible
                it += Sword()
                it += Loot()
                it += Picture(true, "hills")
                it += Picture(false, "helmet")
            }
        world.entity {
            it += Name("archer")
            it += Bow()
            it +=
                Links(boss = knight).apply {
                    path += knight
                    seen = MutableEntityBag().also { bag -> bag += knight }
                }
        }
    }

    override fun replace(hp: Int) = throw UnsupportedOperationException()

    override fun spawn(count: Int) = repeat(count) { world.entity { it += Name("rat") } }

    private fun nameOf(entity: Entity?): String =
        with(world) {
            when (entity) {
                null -> "null"
                Entity.NONE -> "NONE"
                !in world -> "gone"
                else -> entity[Name].text
            }
        }

    private fun namesIn(bag: EntityBag) = bag.map(::nameOf).sorted().joinToString(" ")

    override fun census() = namesIn(world.asEntityBag()).also { check(world.numEntities == world.asEntityBag().size) }

    private fun each(line: World.(Entity) -> String?) =
        world.asEntityBag().mapNotNull { world.line(it) }.sorted().joinToString(", ")

    override fun fact(name: String): String =
        when (name) {
            "friends" -> namesIn(world.family { all(Side.FRIEND) }.entities)
            "foes" -> namesIn(world.family { all(Side.FOE) }.entities)
            "stun" -> census().also { with(world) { asEntityBag().forEach { one -> one.configure { it += STUNNED } } } }
            "mark" -> census().also { with(world) { asEntityBag().forEach { one -> one.configure { it += marked } } } }
            "flagged" -> namesIn(world.family { all(STUNNED, marked) }.entities)
            "hurt" -> namesIn(hurt.entities)
            "visible" -> namesIn(world.family { all(Visible) }.entities)
            "tags" -> each { snapshotOf(it).tags.map(Any::toString).sorted().joinToString("+").ifEmpty { null } }
            "pictures" ->
                each { entity ->
                    val paths = listOf(Picture.Background, Picture.Foreground).map { entity.getOrNull(it)?.path }
                    "$paths".takeIf { paths.any { path -> path != null } }
                }
            "weapons" -> each { it.getOrNull(Weapon)?.javaClass?.simpleName }
            "links" ->
                each {
                    it.getOrNull(Links)?.run {
                        "${nameOf(boss)} ${nameOf(pet)} ${seen.map(::nameOf)} ${path.map(::nameOf)}"
                    }
                }
            "actor" ->
                nameOf(
                    world.entity {
                        it += Name("ghost")
                        it += Shown(Actor())
                        it += Visible
                    }
                )
            "reset" -> census().also { world.removeAll(clearRecycled = true) }
            "snapshot" -> census().also { world.loadSnapshot(world.snapshot()) }
            "garbage" -> "${garbageOfFrames()}"
            else -> throw IllegalArgumentException(name)
        }

    /** The bytes that a thousand frames allocate, in each of which a tag changes and every entity is looked up. */
    private fun garbageOfFrames(): Long {
        val threads = ManagementFactory.getThreadMXBean() as com.sun.management.ThreadMXBean
        val entities = world.asEntityBag()
        val before = threads.currentThreadAllocatedBytes
        repeat(1000) { frame ->
            for (i in 0 until entities.size) {
                check(entities[i] in world)
                with(world) { entities[i].configure { if (frame % 2 == 0) it += Side.FOE else it -= Side.FOE } }
            }
            frame()
        }
        return threads.currentThreadAllocatedBytes - before
    }

    companion object {
        @JvmStatic
        fun main(args: Array<String>) {
            val console = Console(::FleksFeaturesGame)
            while (console.frame()) Thread.sleep(2)
        }
    }
}
