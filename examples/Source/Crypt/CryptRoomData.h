#pragma once

#include "RoomData.h"
#include "CryptRoomData.generated.h"

UENUM(BlueprintType)
enum class ERoomType : uint8 { Corridor, Combat, Boss };

UCLASS()
class CRYPT_API UCryptRoomData : public URoomData
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, Category = "Room")
	ERoomType RoomType = ERoomType::Corridor;
};
