namespace Tagalong.Casualties;

/// <summary>
/// Every class and member of the game's that the mod uses. docs/casualties-members.md says which public
/// mod uses each. Add none that has not been seen at work in the real game.
/// </summary>
internal static class Game
{
    public static readonly Value<Component?> Camera = new("PlayerCamera.main");
    public static readonly Value<Component?> PlayersBody = new("PlayerCamera.body");
    public static readonly Value<bool> WantsJump = new("PlayerCamera.wantsJumpInput");
    public static readonly Method SpawnCharacter = new("PlayerCamera.SpawnCharacter(Int32)");
    public static readonly Method ToggleWoundView = new("PlayerCamera.ToggleWoundView()");

    public static readonly Value<Component?> World = new("WorldGeneration.world");
    public static readonly Value<bool> WorldExists = new("WorldGeneration.worldExists");
    public static readonly Value<bool> Generating = new("WorldGeneration.generatingWorld");
    public static readonly Value<int> HalfWidth = new("WorldGeneration.halfWidth");
    public static readonly Value<int> HalfHeight = new("WorldGeneration.halfHeight");
    public static readonly Method GetBlock = new("WorldGeneration.GetBlock(Vector2Int)");
    public static readonly Method GetBlockInfo = new("WorldGeneration.GetBlockInfo(UInt16)");
    public static readonly Value<string?> BlockName = new("BlockInfo.name");

    public static readonly Class Body = new("Body");
    public static readonly Value<int> CharacterType = new("Body.charType");
    public static readonly Value<bool> Alive = new("Body.alive");
    public static readonly Value<bool> Conscious = new("Body.conscious");
    public static readonly Value<bool> Sleeping = new("Body.sleeping");
    public static readonly Value<float> Hunger = new("Body.hunger");
    public static readonly Value<float> Thirst = new("Body.thirst");
    public static readonly Value<float> Stamina = new("Body.stamina");
    public static readonly Value<float> Energy = new("Body.energy");
    public static readonly Value<float> Temperature = new("Body.temperature");
    public static readonly Value<float> Oxygen = new("Body.bloodOxygen");
    public static readonly Value<float> Blood = new("Body.bloodVolume");
    public static readonly Value<bool> CanNap = new("Body.canTakeNap");
    public static readonly Method TakeANap = new("Body.TakeANap()");

    public static readonly Value<Rigidbody2D> Rigidbody = new("Body.rb");
    public static readonly Value<BoxCollider2D> Collider = new("Body.col");
    public static readonly Value<bool> Standing = new("Body.standing");
    public static readonly Value<bool> Grounded = new("Body.grounded");
    public static readonly Value<bool> Crouching = new("Body.crouching");
    public static readonly Value<Vector2> MoveDirection = new("Body.moveDir");
    public static readonly Value<Vector3> LooksAt = new("Body.targetLookPos");
    public static readonly Value<float> Speed = new("Body.actualMaxSpeed");
    public static readonly Value<float> JumpSpeed = new("Body.actualJumpSpeed");
    public static readonly Method Jump = new("Body.Jump()");

    public static readonly Value<Component[]> Limbs = new("Body.limbs");
    public static readonly Value<float> Skin = new("Limb.skinHealth");
    public static readonly Value<float> Muscle = new("Limb.muscleHealth");
    public static readonly Value<float> Bleeding = new("Limb.bleedAmount");
    public static readonly Value<float> Bandaged = new("Limb.bandageSlowAmount");
    public static readonly Value<float> Pain = new("Limb.pain");
    public static readonly Value<bool> Broken = new("Limb.broken");
    public static readonly Value<bool> Dismembered = new("Limb.dismembered");

    public static readonly Value<Array> Slots = new("Body.slots");
    public static readonly Method GetItem = new("Body.GetItem(Int32)");
    public static readonly Method CanReach = new("Body.DoPickupCheck(Item, Boolean)");
    public static readonly Method PickUp = new("Body.PickUpItem(Item, Int32, Boolean)");
    public static readonly Method Drop = new("Body.DropItem(Item)");
    public static readonly Method Use = new("Body.UseItem(Item)");

    public static readonly Value<IDictionary?> ItemKinds = new("Item.GlobalItems");
    public static readonly Value<IEnumerable?> AllItems = new("Item.allItems");
    public static readonly Value<string> ItemId = new("Item.id");
    public static readonly Value<float> Condition = new("Item.condition");
    public static readonly Value<object> ItemInfo = new("Item.Stats");
    public static readonly Value<string?> Category = new("ItemInfo.category");
    public static readonly Value<bool> Usable = new("ItemInfo.usable");
    public static readonly Value<Delegate?> UseOnLimb = new("ItemInfo.useLimbAction");
    public static readonly Method HasTag = new("ItemInfo.HasTag(String)");

    public static readonly Method StartMinigame = new("MinigameBase.StartMinigame(Minigame, Item)");
    public static readonly Class BandageMinigame = new("BandageMinigame");
    public static readonly Value<Delegate> WrapBandage = new("BandageMinigame.OnUse");

    public static readonly Value<Component> Talker = new("Body.talker");
    public static readonly Method Talk = new("Talker.Talk(List`1, Limb, Boolean)");
    public static readonly Value<string?> Saying = new("Talker.currentString");

    public static readonly Class Spider = new("SpiderHandler");
    public static readonly Class Crystal = new("CrystalEnemy");
    public static readonly Class Guard = new("GuardScript");
    public static readonly Class Creature = new("BuildingEntity");
    public static readonly Value<float> CreatureHealth = new("BuildingEntity.health");
}
