/* 洗牌：一副扑克有 54 张牌 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    const char *suit[] = {"黑桃", "红心", "梅花", "方块", "王"};
    int poker[54], i, j, t;

    srand((unsigned)time(NULL));
    for (i = 0; i < 54; i++) poker[i] = i;
    printf("洗牌前\n");
    for (i = 0; i < 54; i++) {
        j = rand() % 54; // 随机位置
        t = poker[i]; poker[i] = poker[j]; poker[j] = t;
    }
    for (i = 0; i < 54; i++) printf("%s%d ", suit[poker[i] / 13], poker[i] % 13 + 1);
    return 0;
}
